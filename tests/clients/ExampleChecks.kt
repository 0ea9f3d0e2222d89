package kotra.checks

import java.io.IOException
import java.util.UUID
import kotlinx.coroutines.flow.toList
import kotra.client.infrastructure.ClientException
import kotra.example.BadLink
import kotra.example.Update
import kotra.example.follow
import kotra.example.playEachVariant
import okhttp3.Interceptor
import okhttp3.OkHttpClient

/** The example's own run, against a server that says things that it has not heard of. */
suspend fun checkWholeMatches(server: String, http: OkHttpClient) {
    val played = playEachVariant(server, http.through(NewerServer(::withNewValues), BadLink(0.05)))
    check(played.isNotEmpty())
    for ((match, updates) in played) {
        val events = updates.filterIsInstance<Update.Event>().map { it.event }
        expect("finished", match.status)
        expect((1..match.version).toList(), events.map { it.seq })
        expect(match.result, (updates.last() as Update.State).match.result)
        check(events.all { it.type.startsWith("new_") })
    }
}

/** The link dropped between the last event and the last state, and the first attempt to resume fails too. */
suspend fun Club.checkResumingAtTheEnd() {
    val (white, black) = signUp() to signUp()
    val ended = black.play.forfeit(startMatch(white, black))
    for (link in listOf(Interceptor { throw IOException() }, answering(503))) {
        val resumed = Member(server, http.through(once(link)), white.session).follow(ended.id, ended.version)
        expect(ended.result, (resumed.toList().single() as Update.State).match.result)
    }
    val refusal = runCatching { white.follow(UUID.randomUUID()).toList() }.exceptionOrNull()
    expect(404, (refusal as ClientException).statusCode)
}
