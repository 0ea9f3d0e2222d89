package kotra.checks

import java.util.UUID
import kotra.client.apis.AnalysisApi
import kotra.client.apis.HistoryApi
import kotra.client.apis.MessagesApi
import kotra.client.apis.NoticesApi
import kotra.client.apis.PlayersApi
import kotra.client.apis.TournamentsApi
import kotra.client.apis.VariantsApi
import kotra.client.models.ClockSettings
import kotra.client.models.JoinRequest
import kotra.client.models.MoveRequest
import kotra.client.models.NewMatch
import kotra.client.models.RollRequest
import kotra.client.models.Session
import kotra.client.models.SignUpRequest
import kotra.example.Kotra
import okhttp3.OkHttpClient

const val PASSWORD = "correct horse"
const val BACKGAMMON = "backgammon"
const val BEAR_OFF = "XGID=-ABB-------------------bc-:0:0:1:00:0:0:0:0:10"
val MANUAL: NewMatch =
    NewMatch(
        variant = BACKGAMMON,
        length = 5,
        side = "white",
        diceSource = "manual",
        clock = ClockSettings(86_400, 86_400)
    )

class Member(server: String, http: OkHttpClient, val session: Session) : Kotra(server, http, session::token) {
    val name: String = session.player.name
    val analysis: AnalysisApi = api(::AnalysisApi)
    val history: HistoryApi = api(::HistoryApi)
    val messages: MessagesApi = api(::MessagesApi)
    val notices: NoticesApi = api(::NoticesApi)
    val players: PlayersApi = api(::PlayersApi)
    val tournaments: TournamentsApi = api(::TournamentsApi)
    val variants: VariantsApi = api(::VariantsApi)
}

/** The server, and the players and matches that calls need. */
class Club(val server: String, val http: OkHttpClient) {
    val stranger: Kotra = Kotra(server, http) { null }

    suspend fun signUp(password: String? = null): Member =
        Member(server, http, stranger.account.signUp(SignUpRequest(newName(), password)).counted())
}

fun newName(): String = "player-${UUID.randomUUID().toString().take(8)}"

suspend fun startMatch(white: Member, black: Member, terms: NewMatch = MANUAL): UUID {
    val id = white.matches.createMatch(terms.copy(opponent = black.name)).counted().id
    return black.play.joinMatch(id, JoinRequest()).counted().id
}

/** Black opens badly, so that the analysis has a mistake to find. White is then to roll or double. */
suspend fun playOpening(white: Member, black: Member): UUID {
    val id = startMatch(white, black)
    white.play.roll(id, RollRequest(listOf(1, 3)), "plays,tree").counted()
    return black.play.playMove(id, MoveRequest(notation = "6/3 6/5")).counted().id
}

/** Each side makes a play first, or no rating would move. */
suspend fun winRated(winner: Member, loser: Member): UUID {
    val id = startMatch(winner, loser, MANUAL.copy(rated = true, diceSource = "server"))
    repeat(2) {
        val mover = if (winner.matches.getMatch(id).waitingFor == "white") winner else loser
        if ("roll" in mover.matches.getMatch(id).actions) mover.play.roll(id, RollRequest())
        val plays = checkNotNull(mover.matches.getMatch(id, include = "plays").plays)
        mover.play.playMove(id, MoveRequest(notation = plays.first().notation))
    }
    return loser.play.forfeit(id).counted().id
}

fun <T> expect(expected: T, actual: T, what: String = "a value") {
    check(expected == actual) { "$what: expected $expected, but got $actual" }
}
