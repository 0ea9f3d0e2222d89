//! Notices by mail.

use super::*;
use crate::support::kotra;

const ASA: &str = "asa@example.org";

/// Ása has confirmed her address, which took her first letter.
async fn scene(mail: &Peer) -> (World, Client, Client) {
    let world = World::with_peers(&[mail]).await;
    let [asa, masha] = world.players(["Ása", "Маша"]).await;
    world.give_address(mail, &asa, ASA).await;
    (world, asa, masha)
}

fn matches_in(letter: &Value) -> Vec<&str> {
    text(&letter["text"]).lines().filter_map(|line| line.strip_prefix("https://club.example/#/match/")).collect()
}

#[tokio::test]
#[ignore = "needs the peers"]
async fn turns_that_still_wait_after_a_quarter_of_an_hour_share_one_letter_in_six_hours() {
    let mail = Peer::mail();
    let (world, asa, masha) = scene(&mail).await;
    let tables = Table::start_many(3, &asa, &masha, by_post()).await;
    Table::start(&asa, &masha, timed(clock(1800, 0))).await;
    asa.create(merged(timed(Value::Null), json!({ "opponent": "bot-easy", "side": "white", "dice_source": null })))
        .await;
    world.let_letters_wait(TimeDelta::minutes(13)).await;
    assert_eq!(mail.seen().len(), 1);

    tables[1].throw_and_play("white", [2, 1], "8/5").await.expect(200);
    world.let_letters_wait(TimeDelta::minutes(2)).await;
    let letter = mail.letter(ASA, 2).await;
    assert_eq!(
        (subject(&letter), matches_in(&letter)),
        ("Matches waiting for you: 2", vec![&*tables[0].id, &tables[2].id])
    );

    tables[1].throw_and_play("black", [2, 1], "8/5").await.expect(200);
    world.let_letters_wait(TimeDelta::hours(5)).await;
    assert_eq!(mail.seen().len(), 2);
    for table in [&tables[0], &tables[2]] {
        table.throw_and_play("white", [2, 1], "8/5").await.expect(200);
    }
    world.let_letters_wait(TimeDelta::hours(1)).await;
    let letter = mail.letter(ASA, 3).await;
    assert_eq!((subject(&letter), matches_in(&letter)), ("Your turn: Маша", vec![&*tables[1].id]));

    tables[0].throw_and_play("black", [2, 1], "8/5").await.expect(200);
    tables[0].throw_and_play("white", [2, 1], "8/5").await.expect(200);
    world.let_letters_wait(TimeDelta::hours(7)).await;
    assert_eq!((mail.seen().len(), world.jobs_but_folds().await), (3, 0));
}

#[tokio::test]
#[ignore = "needs the peers"]
async fn a_challenge_a_deadline_and_a_tournaments_start_are_sent_at_once_with_users_text_only_in_the_body() {
    const TRICKY: &str = "=?utf-8?q?x=0D=0ABcc:_y?= <b>";
    let mail = Peer::mail();
    let (world, asa, masha) = scene(&mail).await;
    asa.change(json!({ "language": "ru" })).await.expect(200);
    masha.change(json!({ "display_name": TRICKY })).await.expect(200);
    masha.create(merged(timed(clock(20, 60)), json!({ "opponent": "Ása" }))).await;
    let challenge = masha.create(merged(by_post(), json!({ "opponent": "Ása", "side": "black" }))).await;
    let letter = mail.letter(ASA, 2).await;
    assert_eq!((subject(&letter), matches_in(&letter)), ("Вас вызывают на матч: Маша", vec![text(&challenge["id"])]));
    assert!(text(&letter["text"]).contains(&format!("\nМаша ({TRICKY}) · Короткие нарды\nСрок: ")), "{letter}");
    assert_eq!(letter["headers"]["content-type"], "text/plain; charset=\"utf-8\"");

    asa.command(&path_of(&challenge), "join").await.expect(200);
    world.let_letters_wait(TimeDelta::minutes(15)).await;
    assert_eq!(subject(&mail.letter(ASA, 3).await), "Ваш ход: Маша");
    world.let_pass(TimeDelta::hours(20)).await;
    let letter = mail.letter(ASA, 4).await;
    assert_eq!(subject(&letter), "Ваше время истекает: Маша");
    assert!(text(&letter["text"]).contains("(осталось: 3 ч 59 мин)"), "{letter}");

    let mut event = Event::open(&world, 1, json!({ "name": TRICKY })).await;
    event.admit(asa.clone()).await;
    event.organiser.post(&event.route("start"), json!({})).await.expect(200);
    let letter = mail.letter(ASA, 5).await;
    assert_eq!(subject(&letter), "Турнир начался");
    assert!(text(&letter["text"]).contains(&format!("\n{TRICKY} · ")), "{letter}");
}

#[tokio::test]
#[ignore = "needs the peers"]
async fn one_click_stops_the_notices_even_those_that_wait_but_not_a_recovery() {
    let mail = Peer::mail();
    let (world, asa, masha) = scene(&mail).await;
    let nobody = world.server.anonymous();
    let challenge = masha.create(merged(by_post(), json!({ "opponent": "Ása", "side": "black" }))).await;
    let letter = mail.letter(ASA, 2).await;
    asa.command(&path_of(&challenge), "join").await.expect(200);
    world.settle().await;
    let key = &in_links(&letter, "key")[0];
    let path = format!("/v1/unsubscriptions?key={key}");
    let one_click = json!({
        "list-unsubscribe": format!("<https://club.example{path}>"), "list-unsubscribe-post": "List-Unsubscribe=One-Click",
    });
    assert_has(&letter["headers"], one_click);

    let opened = nobody.get(&path).await;
    assert_eq!(opened.header("location").unwrap(), format!("https://club.example/#/stop-mail?key={key}"));
    nobody.post(&format!("/v1/unsubscriptions?key={}", asa.id().await), json!({})).await.expect(204);
    assert_ne!(asa.read("/v1/me").await["notices"]["mail"], json!([]));
    let as_a_form = nobody.with_header("content-type", "application/x-www-form-urlencoded");
    as_a_form.upload(&path, "List-Unsubscribe=One-Click").await.expect(204);
    assert_eq!(asa.read("/v1/me").await["notices"]["mail"], json!([]));

    masha.create(json!({ "opponent": "Ása" })).await;
    world.let_letters_wait(TimeDelta::minutes(15)).await;
    nobody.post("/v1/recoveries", json!({ "email": ASA })).await.expect(202);
    assert_eq!(subject(&mail.letter(ASA, 3).await), "Get back into Kotra");
    assert!(!world.server.log().contains(key.as_str()));
}

#[tokio::test]
#[ignore = "needs the peers"]
async fn nobody_can_flood_a_player_with_challenges_or_messages() {
    let mail = Peer::mail();
    let (world, asa, masha) = scene(&mail).await;
    for _ in 0..12 {
        masha.create(json!({ "opponent": "Ása" })).await;
    }
    world.settle().await;
    assert_eq!(mail.wait_for(11, |_| true).await.len(), 1 + 10);
    for number in 0..12 {
        world.server.player(&format!("guest-{number}")).await.create(json!({ "opponent": "Ása" })).await;
    }
    world.settle().await;
    assert_eq!(mail.wait_for(21, |_| true).await.len(), 1 + 20);

    asa.change(json!({ "notices": { "mail": ["message.received"] } })).await.expect(200);
    let table = Table::start(&asa, &masha, by_post()).await;
    for _ in 0..3 {
        table.say("black", "a private word").await.expect(201);
    }
    world.let_letters_wait(TimeDelta::minutes(15)).await;
    let letter = mail.letter(ASA, 22).await;
    assert_eq!((subject(&letter), mail.seen().len()), ("You have a message: Маша", 22));
    assert!(!letter.to_string().contains("private"));
}

#[tokio::test]
#[ignore = "needs the peers"]
async fn a_letter_outlasts_a_wrong_password_and_a_crash_and_only_an_unknown_mailbox_ends_it() {
    let mail = Peer::mail();
    let (mut world, asa, masha) = scene(&mail).await;
    Table::start_many(2, &asa, &masha, by_post()).await;
    world.settle().await;
    world.server.stop(nix::sys::signal::Signal::SIGKILL);
    world.database.move_back("jobs", "due_at", TimeDelta::minutes(15)).await;
    let flags: Vec<_> = mail.flags.iter().map(|flag| flag.replace("p%40ss", "wrong")).collect();
    let mistaken = Server::start(&world.database, &flags.iter().map(String::as_str).collect::<Vec<_>>());
    eventually("it fails", async || mistaken.log().contains("the mail server answered 535").then_some(())).await;
    drop(mistaken);
    world.server = world.another_server();
    assert_eq!(subject(&mail.letter(ASA, 2).await), "Matches waiting for you: 2");

    for name in ["nobody", "greylisted"] {
        world.server.player(name).await.change(json!({ "email": format!("{name}@example.org") })).await.expect(200);
    }
    world.confirm(&mail.letter("greylisted@example.org", 1).await).await.expect(204);
    world.settle().await;
    assert_eq!((mail.seen().len(), world.jobs_but_folds().await), (3, 0));
    assert_eq!(world.metric(r#"kotra_notice_attempts_total{channel="mail",outcome="refused"}"#).await, 1.0);
    assert!(!world.server.log().contains("example.org"));
}

#[tokio::test]
#[ignore = "needs the peers"]
async fn an_operator_tries_the_mail_and_is_told_what_is_wrong() {
    let mail = Peer::mail();
    let send = |to: &str, certificates: &str, password: &str| {
        let flags = mail.flags[1..].iter().map(|flag| flag.replace("p%40ss", password));
        let output =
            kotra().env("SSL_CERT_FILE", certificates).args(["send-test", "--to", to]).args(flags).output().unwrap();
        (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
    };
    let (trusted, another) = (mail.file("certificate.pem"), Peer::mail());
    for (outcome, cause) in [
        (send(ASA, &trusted, "wrong"), "535"),
        (send(ASA, &another.file("certificate.pem"), "p%40ss"), "certificate"),
        (send("nobody@example.org", &trusted, "p%40ss"), "<nobody@example.org> is unknown"),
    ] {
        assert!(!outcome.0 && outcome.1.contains(cause) && !outcome.1.contains("w%2Frd"), "{outcome:?}");
    }
    assert!(send(ASA, &trusted, "p%40ss").0);
    assert_eq!(subject(&mail.letter(ASA, 1).await), "A test from Kotra");
}
