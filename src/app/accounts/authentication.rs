//! Who is calling.

use std::sync::Arc;

use crate::domain::tournament::Actor;
use crate::domain::{Bearer, Caller, Denial};
use crate::runtime::{Client, Error, Limit, Limits, Result};
use crate::store::{Database, tokens};

pub(crate) struct Authentication {
    pub(in crate::app) database: Database,
    pub(in crate::app) limits: Arc<Limits>,
    pub(in crate::app) operator_key: Option<Bearer>,
}

impl Authentication {
    pub async fn player(&self, bearer: Bearer) -> Result<Caller> {
        let owner = self.database.with(async |connection| tokens::owner(connection, bearer).await).await?;
        let player = owner.ok_or(Denial::BAD_TOKEN)?;
        self.limits.spend(Limit::Player, Client::Player(player.id))?;
        Ok(Caller { player, bearer })
    }

    /// For a route that takes a player's token or the operator's key.
    pub async fn actor(&self, bearer: Bearer) -> Result<(Actor, Option<Caller>)> {
        if self.is_operator(bearer) {
            return Ok((Actor::Operator, None));
        }
        self.player(bearer).await.map(|caller| (Actor::Player(caller.id()), Some(caller)))
    }

    /// Hashes are compared, so the time taken says nothing about the key.
    pub fn is_operator(&self, bearer: Bearer) -> bool {
        self.operator_key == Some(bearer)
    }

    pub async fn operator(&self, bearer: Bearer) -> Result<()> {
        if self.is_operator(bearer) {
            return Ok(());
        }
        Err(match self.player(bearer).await {
            Ok(_) => Denial::Forbidden("this route needs the operator's key, not a player's token").into(),
            Err(Error::Denied(_)) => Denial::Unauthenticated("that is not the operator's key").into(),
            Err(other) => other,
        })
    }
}
