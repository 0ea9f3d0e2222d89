//! Gives out tokens. What entitles somebody to one is checked again under the account's lock.

use uuid::Uuid;

use crate::app::Context;
use crate::app::random::random_text;
use crate::domain::moderation::OperatorAction;
use crate::domain::reach::{Code, Contact, Purpose};
use crate::domain::{Bearer, Denial, Player};
use crate::runtime::{Error, Result};
use crate::store::tokens::Recovery;
use crate::store::{Connection, codes, contacts, identities, operator_log, players, tokens};

const MOST_TOKENS: i64 = 100;

pub(super) const BAD_CODE: Denial = Denial::Unauthenticated("the recovery code is wrong, used or too old");

/// A player with a token, of which only the hash is stored.
pub(crate) struct Session {
    pub player: Player,
    pub token: String,
    pub token_id: Uuid,
}

pub(super) enum Proof {
    /// The hash that a password was checked against, or none for a new guest.
    Password(Option<String>),
    /// The same, from whoever repeats the sign-up. Its key may have been stolen with a token.
    RepeatedSignUp(Option<String>),
    Identity(Uuid),
    RecoveryCode(Bearer),
    Operator,
    /// The operator, for a player who is locked out or has been robbed. This code will let them in too.
    OperatorRecovery(Bearer),
}

/// Fails if the account has been deleted, or the proof no longer holds.
pub(super) async fn issue(context: &Context, player: Uuid, label: Option<&str>, proof: Proof) -> Result<Session> {
    let token = format!("kotra_{}", random_text::<32>());
    let recovery = match proof {
        Proof::RecoveryCode(_) => Some(Recovery::ByCode),
        Proof::OperatorRecovery(_) => Some(Recovery::ByOperator),
        Proof::Password(_) | Proof::RepeatedSignUp(_) | Proof::Identity(_) | Proof::Operator => None,
    };
    let insert = async |connection: &mut Connection| {
        let player = players::lock(connection, &[player]).await?.pop().ok_or(Error::Busy)?;
        accept(context, connection, player.id, &proof).await?;
        let token_id = tokens::insert(connection, player.id, Bearer::new(&token), label, recovery, MOST_TOKENS).await?;
        Ok(Session { player, token: token.clone(), token_id })
    };
    context.database.transaction(insert).await
}

async fn accept(context: &Context, connection: &mut Connection, player: Uuid, proof: &Proof) -> Result<()> {
    match proof {
        Proof::Password(checked) | Proof::RepeatedSignUp(checked) => {
            if players::password_hash(connection, player).await? != *checked {
                return Err(Error::Busy);
            }
            if matches!(proof, Proof::RepeatedSignUp(_)) && tokens::any_was_revoked(connection, player).await? {
                return Err(Denial::KeyReused.into());
            }
        }
        Proof::Identity(id) => {
            identities::by_id(connection, *id)
                .await?
                .filter(|identity| identity.player_id == player)
                .ok_or(Error::Busy)?;
        }
        Proof::RecoveryCode(code) => {
            let address_key =
                contacts::of(connection, player).await?.email.map(|email| context.ids.address_key(&email));
            if !codes::redeem(connection, *code, Purpose::Recovery, address_key).await? {
                return Err(BAD_CODE.into());
            }
        }
        Proof::Operator => operator_log::add(connection, &OperatorAction::to_player("create_token", player)).await?,
        Proof::OperatorRecovery(code) => {
            close_every_way_in(context, connection, player).await?;
            let handed_over = Code { player_id: player, purpose: Purpose::Recovery, address_key: None };
            codes::add(connection, *code, handed_over).await?;
            operator_log::add(connection, &OperatorAction::to_player("recover_account", player)).await?;
        }
    }
    Ok(())
}

/// A thief may have set any of them, and none was of use to the owner.
async fn close_every_way_in(context: &Context, connection: &mut Connection, player: Uuid) -> Result<()> {
    players::set_password_hash(connection, player, None).await?;
    tokens::revoke_for_recovery(connection, player).await?;
    let logins: Vec<Uuid> = identities::list(connection, player).await?.iter().map(|identity| identity.id).collect();
    identities::remove(connection, &logins).await?;
    let contact = Contact { email: None, unconfirmed_email: None, ..contacts::of(connection, player).await? };
    Ok(contacts::save(connection, player, &contact, &context.ids).await?)
}
