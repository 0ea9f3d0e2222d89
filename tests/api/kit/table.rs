//! A match with its two players, and a client that knows no rule of any game.

use super::*;

pub struct Table {
    pub id: String,
    pub path: String,
    pub white: Client,
    pub black: Client,
}

impl Table {
    /// White challenges Black, who joins with the same automation. One client twice is pass and play.
    pub async fn start(white: &Client, black: &Client, settings: Value) -> Table {
        let automation = json!({ "auto_roll": settings["auto_roll"], "auto_forced": settings["auto_forced"] });
        let view = white.create(merged(json!({ "side": "white", "opponent": black.id().await }), settings)).await;
        let table = Table::of(&view, white, black);
        if view["status"] == "open" {
            table.send("black", "join", automation).await.expect(200);
        }
        table
    }

    /// One after another, since the start of a live match withdraws its players' other live challenges.
    pub async fn start_many(count: usize, white: &Client, black: &Client, settings: Value) -> Vec<Table> {
        let mut tables = Vec::new();
        for _ in 0..count {
            tables.push(Table::start(white, black, settings.clone()).await);
        }
        tables
    }

    pub fn of(view: &Value, white: &Client, black: &Client) -> Table {
        Table { id: text(&view["id"]).to_owned(), path: path_of(view), white: white.clone(), black: black.clone() }
    }

    pub fn via(&self, server: &Server) -> Table {
        Table::of(&json!({ "id": self.id }), &self.white.via(server), &self.black.via(server))
    }

    pub fn player(&self, side: &str) -> &Client {
        if side == "white" { &self.white } else { &self.black }
    }

    pub fn route(&self, rest: &str) -> String {
        format!("{}/{rest}", self.path)
    }

    /// The match as White sees it.
    pub async fn view(&self) -> Value {
        self.white.read(&self.path).await
    }

    pub async fn events(&self) -> Vec<Value> {
        self.white.all(&self.route("events?limit=200")).await
    }

    pub async fn awaited(&self) -> String {
        text(&self.view().await["waiting_for"]).to_owned()
    }

    pub async fn send(&self, side: &str, command: &str, body: Value) -> Reply {
        self.player(side).post(&self.route(command), body).await
    }

    /// Sends a command that needs no fields, and must succeed.
    pub async fn act(&self, side: &str, command: &str) -> Value {
        self.player(side).command(&self.path, command).await.expect(200)
    }

    pub async fn say(&self, side: &str, text: &str) -> Reply {
        self.send(side, "messages", json!({ "text": text })).await
    }

    /// Throws manual dice, and plays them.
    pub async fn throw_and_play(&self, side: &str, dice: [u8; 2], notation: &str) -> Reply {
        self.send(side, "roll", json!({ "dice": dice })).await.expect(200);
        self.send(side, "move", json!({ "notation": notation })).await
    }

    /// Makes one decision for the side awaited, if there is one, and returns the match as it then is.
    pub async fn step(&self, rng: &mut Rng) -> Value {
        self.step_from(self.view().await, rng).await
    }

    async fn step_from(&self, view: Value, rng: &mut Rng) -> Value {
        let Some(side) = view["waiting_for"].as_str() else { return view };
        let view = match view["you"] == side && (view.get("tree").is_some() || !can(&view, "move")) {
            true => view.clone(),
            false => self.player(side).read(&format!("{}?include=tree", self.path)).await,
        };
        let (command, body) = choose(&view, rng);
        let reply = self.send(side, &format!("{command}?include=tree"), body).await;
        assert!(!reply.text.contains(":null"), "{}", reply.text);
        reply.expect(200)
    }

    /// Makes up to `decisions` decisions, stopping early if the match ends.
    pub async fn play(&self, decisions: usize, rng: &mut Rng) -> Value {
        let mut view = self.view().await;
        for _ in 0..decisions {
            view = self.step_from(view, rng).await;
            if view["status"] != "playing" {
                break;
            }
        }
        view
    }

    /// Plays on until `side` has made a play, after which their loss is no walkover. Says whether they had a choice.
    pub async fn until_played(&self, side: &str) -> bool {
        loop {
            let awaited = self.awaited().await;
            let view = self.player(&awaited).read(&format!("{}?include=plays", self.path)).await;
            if !can(&view, "move") {
                self.act(&awaited, "roll").await;
                continue;
            }
            self.send(&awaited, "move", json!({ "notation": view["plays"][0]["notation"] })).await.expect(200);
            if awaited == side {
                return list(&view["plays"]).len() > 1;
            }
        }
    }

    /// Plays on until `side` has made a decision that an analysis counts. No number of turns is sure to hold one.
    pub async fn until_chosen(&self, side: &str) {
        while !self.until_played(side).await {}
    }

    pub async fn lose(&self, loser: &str) -> Value {
        self.until_played(loser).await;
        self.act(loser, "forfeit").await
    }

    pub async fn play_out(&self, rng: &mut Rng) -> Value {
        self.play(usize::MAX, rng).await
    }
}

/// A rated match of backgammon to one point, which moves ratings.
pub async fn win_rated(winner: &Client, loser: &Client) -> Table {
    let table = Table::start(winner, loser, rated_terms()).await;
    table.lose("black").await;
    table
}

/// A command for the caller, from `actions` and `tree` alone.
pub fn choose(view: &Value, rng: &mut Rng) -> (&'static str, Value) {
    if can(view, "move") {
        return ("move", json!({ "steps": walk(&view["tree"], rng) }));
    }
    let chances = [
        ("double", 0.04),
        ("take", 0.7),
        ("drop", 1.0),
        ("accept-resignation", 0.5),
        ("decline-resignation", 1.0),
        ("roll", 1.0),
    ];
    let chosen = chances.into_iter().find(|&(action, chance)| can(view, action) && rng.random_bool(chance));
    (chosen.unwrap_or_else(|| panic!("nothing can be done in {view}")).0, json!({}))
}

/// A random way through a tree. Without captures a chase could go on for ever, so they come first.
fn walk(tree: &Value, rng: &mut Rng) -> Vec<Value> {
    let (mut steps, mut node) = (Vec::new(), &tree[0]);
    while let Some(any) = list(&node["steps"]).choose(rng) {
        let step = list(&node["steps"]).iter().find(|step| step["hit_to"] == 0).unwrap_or(any);
        node = &tree[number(&step["next"]) as usize];
        steps.push(step.clone());
    }
    steps
}
