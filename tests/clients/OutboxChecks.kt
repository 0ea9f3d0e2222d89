package kotra.checks

import java.io.File
import java.io.IOException
import kotra.client.infrastructure.ClientException
import kotra.client.infrastructure.ServerException
import kotra.client.models.Match
import kotra.client.models.NewMatch
import kotra.client.models.RollRequest
import kotra.client.models.SignInRequest
import kotra.client.models.SignUpRequest
import kotra.example.Phone
import kotra.example.choose
import kotra.example.isPassing
import okhttp3.Interceptor
import okhttp3.OkHttpClient

/** Each way in which sending can fail, with a restart after it. */
class OutboxChecks(private val server: String, private val http: OkHttpClient, private val file: File) {
    private val name = newName()
    private val refusals = mutableListOf<String?>()

    suspend fun run() {
        launch().signUp(SignUpRequest(name, PASSWORD))
        aCommandOutlastsPassingFailures()
        aLostReplyIsReplayed()
        aLateCommandIsDropped()
        aRefusalWithoutAProblemIsDropped()
        aCommandWaitsForItsOwnPlayer()
        expect(listOf("stale_version", null), refusals)
    }

    private suspend fun aCommandOutlastsPassingFailures() {
        val match = confirmAPlay()
        for (link in listOf(Interceptor { throw IOException() }) + listOf(408, 429, 502, 503, 504).map(::answering)) {
            check(failureOf(link).isPassing)
        }
        check(failureOf(answering(500)) is ServerException)
        expect(0, playsIn(match))
        launch().catchUp()
        expect(1, playsIn(match))
    }

    private suspend fun aLostReplyIsReplayed() {
        val match = confirmAPlay()
        failureOf { chain -> chain.proceed(chain.request()).use { throw IOException() } }
        launch().catchUp()
        expect(1, playsIn(match))
        expect(emptyList(), refusals)
    }

    private suspend fun aLateCommandIsDropped() {
        val match = confirmAPlay()
        launch().kotra.play.forfeit(match.id)
        launch().catchUp()
        expect("finished", launch().saved.matches.getValue(match.id).status)
        expect(emptyList(), launch().saved.outbox)
    }

    private suspend fun aRefusalWithoutAProblemIsDropped() {
        confirmAPlay()
        runCatching { launch(answering(403)).catchUp() }
        expect(emptyList(), launch().saved.outbox)
    }

    private suspend fun aCommandWaitsForItsOwnPlayer() {
        val match = confirmAPlay()
        launch().run { kotra.account.revokeToken(checkNotNull(saved.session).tokenId) }
        expect(401, (failureOf { it.proceed(it.request()) } as ClientException).statusCode)
        launch().signIn(SignInRequest(name = name, password = PASSWORD))
        launch().catchUp()
        expect(1, playsIn(match))

        confirmAPlay()
        launch().signUp(SignUpRequest(newName()))
        expect(emptyList(), launch().saved.outbox)
        expect(emptyMap(), launch().saved.matches)
    }

    private fun launch(vararg links: Interceptor): Phone = Phone(server, http.through(*links), file) { _, problem ->
        refusals += problem?.code
    }

    /** With manual dice, nothing happens that the check does not ask for. */
    private suspend fun confirmAPlay(): Match {
        val phone = launch()
        val id = phone.start(NewMatch(variant = BACKGAMMON, opponent = "me", diceSource = "manual")).id
        val match = phone.kotra.play.roll(id, RollRequest(listOf(3, 1)), "tree")
        phone.confirm(checkNotNull(choose(match)))
        return match
    }

    /** Sending over [link] must fail, and leave the command stored. */
    private suspend fun failureOf(link: Interceptor): Throwable {
        val failure = checkNotNull(runCatching { launch(link).catchUp() }.exceptionOrNull())
        expect(1, launch().saved.outbox.size)
        return failure
    }

    private suspend fun playsIn(match: Match): Int =
        launch().kotra.matches.listEvents(match.id).items.count { it.steps != null }
}
