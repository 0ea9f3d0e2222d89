package kotra.example

import java.io.IOException
import kotlin.random.Random
import kotlinx.coroutines.delay
import kotra.client.infrastructure.ApiResponse
import kotra.client.infrastructure.ClientException
import kotra.client.infrastructure.ServerException

private const val ATTEMPTS = 10
private val PASSING_STATUSES = setOf(408, 429, 502, 503, 504)

private val Throwable.reply: ApiResponse<*>?
    get() = ((this as? ClientException)?.response ?: (this as? ServerException)?.response) as? ApiResponse<*>

/** Whether the same request may succeed later. */
val Throwable.isPassing: Boolean
    get() = this is IOException || reply?.statusCode in PASSING_STATUSES

/** Waits until the next attempt is due, or throws [error] if there should be none. */
suspend fun pauseAfter(error: Throwable, attempt: Int) {
    if (!error.isPassing || attempt >= ATTEMPTS) throw error
    val askedSeconds = error.reply?.headers?.get("retry-after")?.first()?.toLongOrNull() ?: 0
    delay(1000 * askedSeconds + Random.nextLong(100L shl attempt))
}

/** For reads, and for writes whose Idempotency-Key was made outside [call]. */
suspend fun <T> retrying(call: suspend () -> T): T {
    var attempt = 0
    while (true) {
        try {
            return call()
        } catch (error: Exception) {
            pauseAfter(error, ++attempt)
        }
    }
}
