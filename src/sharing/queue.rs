//! A number of places, given out in turns, so that whoever asks for many delays only their own.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::sync::oneshot;

use super::holdings::Holdings;
use super::payer::{Party, Payer};
use super::rota::Rota;

#[derive(Clone)]
pub(crate) struct FairQueue(Arc<Mutex<Ledger>>);

struct Ledger {
    free: usize,
    most_each: usize,
    most_waiting: usize,
    held: Holdings<Party>,
    waiting: Rota<oneshot::Sender<Place>>,
}

/// It goes to the next in turn when it is dropped.
pub(crate) struct Place {
    queue: FairQueue,
    party: Party,
}

impl FairQueue {
    /// Any number may wait, and whoever is alone may have every place.
    pub fn new(places: usize) -> FairQueue {
        FairQueue::limited(places, places, usize::MAX)
    }

    pub fn limited(places: usize, most_each: usize, most_waiting: usize) -> FairQueue {
        let ledger = Ledger { free: places, most_each, most_waiting, held: Holdings::default(), waiting: Rota::new() };
        FairQueue(Arc::new(Mutex::new(ledger)))
    }

    /// A place for the current payer. `None` if too many are waiting, and this payer has the most of them.
    pub async fn enter(&self) -> Option<Place> {
        let payer = Payer::current();
        let turn = {
            let mut ledger = self.ledger();
            if ledger.free > 0 && ledger.held.of(payer.party()) < ledger.most_each {
                return Some(self.give(&mut ledger, payer));
            }
            let (sender, turn) = oneshot::channel();
            ledger.waiting.push(payer, sender);
            if ledger.waiting.len() > ledger.most_waiting {
                ledger.waiting.pop_excess();
            }
            turn
        };
        turn.await.ok()
    }

    fn give(&self, ledger: &mut Ledger, payer: Payer) -> Place {
        ledger.free -= 1;
        ledger.held.add(payer.party(), 1);
        Place { queue: self.clone(), party: payer.party() }
    }

    /// Takes a place back, and finds who is to have it.
    fn pass_on(&self, party: Party) -> Option<(oneshot::Sender<Place>, Place)> {
        let ledger = &mut *self.ledger();
        ledger.free += 1;
        ledger.held.take_back(party, 1);
        loop {
            let (payer, waiter) = ledger.waiting.pop(|payer| ledger.held.of(payer.party()) < ledger.most_each)?;
            if !waiter.is_closed() {
                return Some((waiter, self.give(ledger, payer)));
            }
        }
    }

    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        // If the waiter has just left, their place is dropped in turn, so the ledger must not be locked.
        if let Some((waiter, place)) = self.queue.pass_on(self.party) {
            let _ = waiter.send(place);
        }
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;
    use futures_util::future::LocalBoxFuture;
    use uuid::Uuid;

    use super::*;

    type Waiter<'a> = LocalBoxFuture<'a, Option<Place>>;

    fn ask(queue: &FairQueue, address: u8, player: u128) -> Waiter<'_> {
        let payer = Payer { address: Some([10, 0, 0, address].into()), player: Some(Uuid::from_u128(player)) };
        payer.pays_for(queue.enter()).boxed_local()
    }

    fn wait(queue: &FairQueue, address: u8, player: u128) -> Waiter<'_> {
        let mut waiter = ask(queue, address, player);
        assert!(waiter.as_mut().now_or_never().is_none());
        waiter
    }

    #[test]
    fn addresses_take_turns_and_so_do_the_players_at_one() {
        let queue = FairQueue::new(1);
        let mut place = ask(&queue, 1, 1).now_or_never().flatten();
        let asking = [(1, 1), (1, 1), (1, 1), (1, 2), (1, 3), (2, 4), (2, 4)];
        let mut waiters: Vec<_> = asking.map(|(address, player)| (player, wait(&queue, address, player))).into();
        let mut served = Vec::new();
        while place.take().is_some() && !waiters.is_empty() {
            waiters.retain_mut(|(player, waiter)| {
                let Some(given) = waiter.now_or_never() else { return true };
                place = given;
                served.push(*player);
                false
            });
        }
        assert_eq!(served, [1, 4, 2, 4, 3, 1, 1]);
    }

    #[test]
    fn one_player_at_any_number_of_addresses_leaves_a_place_for_another() {
        let queue = FairQueue::limited(2, 1, 10);
        let first = ask(&queue, 1, 1).now_or_never().flatten().unwrap();
        let mut second = wait(&queue, 2, 1);
        assert!(ask(&queue, 1, 2).now_or_never().flatten().is_some());
        assert!(second.as_mut().now_or_never().is_none());
        drop(first);
        assert!(second.now_or_never().flatten().is_some());
    }

    #[test]
    fn a_full_queue_turns_away_whoever_has_the_most_in_it() {
        let queue = FairQueue::limited(1, 1, 3);
        let place = ask(&queue, 1, 1).now_or_never().flatten().unwrap();
        let [oldest, older, newest] = [(); 3].map(|()| wait(&queue, 1, 1));
        assert!(matches!(ask(&queue, 1, 1).now_or_never(), Some(None)));
        let modest = wait(&queue, 1, 2);
        assert!(matches!(newest.now_or_never(), Some(None)));
        drop((oldest, older, place));
        assert!(modest.now_or_never().flatten().is_some());
    }
}
