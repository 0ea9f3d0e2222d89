//! A tournament with its organiser and players.

use super::*;

pub struct Event {
    pub id: String,
    pub path: String,
    pub organiser: Client,
    /// With their ids, in the order of joining.
    pub players: Vec<(String, Client)>,
    invite_code: Value,
}

impl Event {
    /// By default a private knockout by post. Each player joins with one request.
    pub async fn open(world: &World, players: usize, changes: Value) -> Event {
        let tag = &uuid::Uuid::new_v4().simple().to_string()[..8];
        let organiser = world.server.player(&format!("organiser-{tag}")).await;
        let usual = json!({ "name": "Cup", "format": "knockout", "terms": { "clock": clock(86_400, 0) } });
        let mut created = organiser.post("/v1/tournaments", merged(usual, changes)).await.expect(201);
        let (id, invite_code) = (text(&created["id"]).to_owned(), created["invite_code"].take());
        let mut event =
            Event { path: format!("/v1/tournaments/{id}"), id, organiser, players: Vec::new(), invite_code };
        for number in 0..players {
            event.admit(world.server.player(&format!("player-{number}-{tag}")).await).await;
        }
        event
    }

    pub async fn started(world: &World, players: usize, changes: Value) -> Event {
        let event = Event::open(world, players, changes).await;
        event.organiser.command(&event.path, "start").await.expect(200);
        event
    }

    pub async fn join(&self, player: &Client) -> Reply {
        player.post(&self.route("join"), json!({ "invite_code": self.invite_code })).await
    }

    pub async fn admit(&mut self, player: Client) {
        self.join(&player).await.expect(200);
        self.players.push((player.id().await, player));
    }

    pub fn route(&self, rest: &str) -> String {
        format!("{}/{rest}", self.path)
    }

    pub fn player(&self, id: &Value) -> &Client {
        &self.players.iter().find(|(known, _)| id == known).unwrap_or_else(|| panic!("{id} is no player")).1
    }

    pub async fn view(&self) -> Value {
        self.organiser.read(&self.path).await
    }

    pub async fn once(&self, what: &str, is_so: impl Fn(&Value) -> bool) -> Value {
        eventually(what, async || Some(self.view().await).filter(&is_so)).await
    }

    /// The match of a pairing, once it has one.
    pub async fn table(&self, number: usize) -> Table {
        let view = self.once("the match starts", |view| view["pairings"][number - 1]["match_id"].is_string()).await;
        let pairing = &view["pairings"][number - 1];
        Table::of(
            &json!({ "id": pairing["match_id"] }),
            self.player(&pairing["white_id"]),
            self.player(&pairing["black_id"]),
        )
    }

    pub async fn enter(&self, name: &str) -> Reply {
        self.organiser.post(&self.route("entrants"), json!({ "name": name })).await
    }

    pub async fn edit(&self, change: Value) -> Reply {
        self.organiser.send(Method::PATCH, &self.path, change).await
    }

    pub async fn clear(&self, number: usize) -> Reply {
        self.organiser.delete(&self.route(&format!("pairings/{number}/result"))).await
    }

    pub async fn report(&self, number: usize, result: Value) -> Reply {
        self.organiser.post(&self.route(&format!("pairings/{number}/result")), result).await
    }
}
