package kotra.checks

import kotlinx.coroutines.flow.onEach
import kotlinx.coroutines.flow.take
import kotlinx.coroutines.flow.toList
import kotra.client.apis.RatingsApi
import kotra.client.models.AutomationRequest
import kotra.client.models.EntropyRequest
import kotra.client.models.GiveTimeRequest
import kotra.client.models.HeldMatch
import kotra.client.models.MarkReadRequest
import kotra.client.models.NewChatMessage
import kotra.client.models.ResignRequest
import kotra.client.models.SyncRequest
import kotra.example.Update
import kotra.example.updates

suspend fun Club.callOffers() {
    val (white, black) = signUp() to signUp()
    val offer = white.matches.createMatch(MANUAL.copy(opponent = black.name, expiresInSeconds = 600)).counted()
    expect(offer.id, black.matches.getInbox().counted().items.single().id)
    white.play.renewOffer(offer.id).counted()
    expect("cancelled", white.play.cancelMatch(offer.id).counted().status)

    val terms = MANUAL.copy(pair = true, side = null, diceSource = null)
    val posted = white.matches.createMatch(terms).counted()
    expect(posted.id, black.matches.createMatch(terms).counted().id)
}

suspend fun Club.callPlay() {
    val (white, black) = signUp() to signUp()
    val fresh = startMatch(white, black, MANUAL.copy(diceSource = "server"))
    white.play.addEntropy(fresh, EntropyRequest("salt")).counted()
    white.play.giveTime(fresh, GiveTimeRequest(60)).counted()
    check(white.play.setAutomation(fresh, AutomationRequest(autoForced = true)).counted().white.autoForced)

    val dropped = playOpening(white, black)
    white.play.offerDouble(dropped).counted()
    expect(1, black.play.dropDouble(dropped).counted().white.score)

    val id = playOpening(white, black)
    white.play.offerDouble(id).counted()
    expect(2, black.play.takeDouble(id).counted().game?.cubeValue)
    white.play.resign(id, ResignRequest(1)).counted()
    black.play.declineResignation(id).counted()
    white.play.resign(id, ResignRequest(2)).counted()
    val score = black.play.acceptResignation(id).counted().black.score
    expect(4, score)
    val ended = white.play.forfeit(id).counted()

    val tag =
        white.matches.getMatchWithHttpInfo(id, null, null, null, null, null, null).counted().headers.getValue("etag")
    white.matches.getMatchWithHttpInfo(id, null, null, null, null, null, tag.single()).counted()
    expect(ended.version, white.matches.listEvents(id).counted().items.size)
    white.matches.listGames(id).counted()
    check(white.matches.syncMatches(SyncRequest(listOf(HeldMatch(id, 1)))).counted().matches.any { it.id == id })
    expect("open", white.play.rematch(id).counted().status)
}

suspend fun Club.callMessages() {
    val (white, black) = signUp() to signUp()
    val id = startMatch(white, black)
    val message = white.messages.sendMessage(id, NewChatMessage("Удачи! 🎲")).counted()
    expect(listOf(message), black.messages.listMessages(id).counted().items)
    black.messages.markMessagesRead(id, MarkReadRequest(message.id)).counted()
}

/** The generated methods throw on a stream, so its generated request is sent as the example does. */
suspend fun Club.callStreams() {
    val (white, black) = signUp() to signUp()
    val id = playOpening(white, black)

    // The message goes by another client, so that the stream is still the last call that was witnessed.
    val unseen = Member(server, http.newBuilder().apply { interceptors().clear() }.build(), black.session)
    val (_, inbox, chat) = white
        .updates(white.streams.streamMyMatchesRequestConfig(null))
        .onEach { if (it is Update.State) unseen.messages.sendMessage(id, NewChatMessage("hello")) }
        .take(3).toList().counted()
    expect(id, (inbox as Update.State).match.id)
    expect("hello", (chat as Update.Chat).message.text)

    val last = black.play.forfeit(id).version
    val whole = white.updates(white.streams.streamMatchRequestConfig(id, 0, null, null, null)).toList().counted()
    expect(white.matches.listEvents(id).items, whole.filterIsInstance<Update.Event>().map { it.event })
    val rest = white.updates(white.streams.streamMatchRequestConfig(id, null, null, null, last)).toList().counted()
    expect(emptyList(), rest)
}

suspend fun Club.callPlayers() {
    val (me, other) = signUp() to signUp()
    check(me.players.listBots().counted().items.all { it.bot })
    expect(listOf(other.session.player), me.players.searchPlayers(other.name).counted().items)
    expect(other.session.player, me.players.getPlayer(other.name).counted())

    winRated(me, other)
    val ratings = me.api(::RatingsApi)
    expect(1, ratings.listRatings(me.name).counted().items.single().matches)
    expect(1, ratings.getRatingHistory(me.name, BACKGAMMON).counted().items.size)
    expect(1, ratings.getStats(me.name).counted().wins)
    ratings.getLeaderboard(BACKGAMMON).counted()

    me.players.blockPlayer(other.name).counted()
    expect(listOf(other.session.player), me.players.listBlocks().counted().items)
    me.players.unblockPlayer(other.name).counted()
}
