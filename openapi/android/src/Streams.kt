package kotra.example

import java.time.Duration
import java.util.UUID
import kotlinx.coroutines.channels.awaitClose
import kotlinx.coroutines.channels.trySendBlocking
import kotlinx.coroutines.flow.Flow
import kotlinx.coroutines.flow.callbackFlow
import kotlinx.coroutines.flow.catch
import kotlinx.coroutines.flow.flow
import kotra.client.infrastructure.ClientError
import kotra.client.infrastructure.ClientException
import kotra.client.infrastructure.RequestConfig
import kotra.client.infrastructure.ServerError
import kotra.client.infrastructure.ServerException
import kotra.client.models.ChatMessage
import kotra.client.models.Match
import kotra.client.models.MatchEvent
import okhttp3.Response
import okhttp3.sse.EventSource
import okhttp3.sse.EventSourceListener
import okhttp3.sse.EventSources

// An idle stream has a comment every 15 seconds.
private val TWO_MISSED_COMMENTS = Duration.ofSeconds(35)

sealed interface Update {
    /** The time to sync, since a stream never repeats a message that was missed. */
    data object Opened : Update

    data class Event(val event: MatchEvent) : Update

    data class State(val match: Match) : Update

    data class Chat(val message: ChatMessage) : Update
}

/** Each of a match's events once and in order, however often the link drops. The last update is the ended match. */
fun Kotra.follow(id: UUID, after: Int = 0): Flow<Update> = flow {
    var seen = after
    var failures = 0
    var isOver = false
    while (!isOver) {
        var failure: Throwable? = null
        updates(streams.streamMatchRequestConfig(id, seen, null, null, null)).catch { failure = it }.collect {
            failures = 0
            if (it is Update.Event) seen = it.event.seq
            if (it is Update.State) isOver = it.match.isOver
            emit(it)
        }
        if (isOver) break
        val error = failure
        if (error != null) {
            pauseAfter(error, ++failures)
            continue
        }
        // A stream that is resumed after the last event is empty.
        val match = retrying { matches.getMatch(id) }
        isOver = match.isOver && match.version <= seen
        if (isOver) emit(Update.State(match))
    }
}

/** One connection to either stream. */
fun Kotra.updates(config: RequestConfig<Unit>): Flow<Update> = callbackFlow {
    val listener = object : EventSourceListener() {
        override fun onOpen(eventSource: EventSource, response: Response) {
            trySendBlocking(Update.Opened)
        }

        // OkHttp hands whatever this throws to `onFailure`.
        override fun onEvent(eventSource: EventSource, id: String?, type: String?, data: String) {
            updateOf(type, data)?.let { trySendBlocking(it) }
        }

        override fun onClosed(eventSource: EventSource) {
            close()
        }

        override fun onFailure(eventSource: EventSource, t: Throwable?, response: Response?) {
            close(if (response?.code == 204) null else t ?: response?.let(::refusal))
        }
    }
    val patient = http.newBuilder().readTimeout(TWO_MISSED_COMMENTS).build()
    val source = EventSources.createFactory(patient).newEventSource(request(config), listener)
    awaitClose(source::cancel)
}

private fun updateOf(type: String?, data: String): Update? = when (type) {
    "event" -> Update.Event(decode(data))
    "match" -> Update.State(decode(data))
    "chat" -> Update.Chat(decode(data))
    else -> null
}

/** What a generated method would throw. */
private fun refusal(response: Response): Exception {
    val (code, headers) = response.code to response.headers.toMultimap()
    if (code < 500) return ClientException("$response", code, ClientError<Unit>(statusCode = code, headers = headers))
    return ServerException("$response", code, ServerError<Unit>(statusCode = code, headers = headers))
}
