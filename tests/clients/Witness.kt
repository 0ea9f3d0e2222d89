package kotra.checks

import java.io.File
import java.time.OffsetDateTime
import kotra.client.infrastructure.ApiResponse
import kotra.client.infrastructure.Serializer
import kotra.client.infrastructure.Success
import kotra.example.decode
import okhttp3.Interceptor
import okhttp3.Response

/** One of the ways in which an operation succeeds. */
private data class Reply(val operation: String, val status: Int, val type: String?)

private class Operation(val id: String, val method: String, val path: String, val replies: List<Reply>) {
    val pattern = Regex(path.replace(Regex("\\{\\w+}"), "[^/]+"))
}

private val TIME = Regex("\\d{4}-\\d\\d-\\d\\dT[\\d:.]+Z")
private val ID = Regex("[0-9a-f-]{36}")

/** Sees what really passes on the wire, one call at a time, and holds it against the document. */
object Witness : Interceptor {
    private val operations = operationsOf(decode(File("openapi/openapi.json").readText()))
    private val decoded = mutableSetOf<Reply>()

    @Volatile
    private var last: Pair<Reply, ByteArray?>? = null

    override fun intercept(chain: Interceptor.Chain): Response {
        val request = chain.request()
        val response = chain.proceed(request)
        val fitting = operations.filter { it.method == request.method && it.pattern.matches(request.url.encodedPath) }
        // `/matches/export` also fits `/matches/{id}`.
        val operation = fitting.minBy { it.path.count('{'::equals) }
        val type = response.header("Content-Type")?.substringBefore(";")
        val body = if (type == "text/event-stream") null else response.peekBody(Long.MAX_VALUE).bytes()
        last = Reply(operation.id, response.code, type) to body
        return response
    }

    /** Counts the last reply as decoded, provided that [value] has all that was in it. */
    fun count(value: Any?) {
        val (reply, body) = checkNotNull(last) { "nothing was called" }
        last = null
        val result = if (value is ApiResponse<*>) (value as? Success<*>)?.data else value
        when {
            // The caller compares a stream's messages.
            body == null -> check((result as List<*>).isNotEmpty()) { "$reply was empty" }
            reply.type == "application/json" -> checkModel(reply, checkNotNull(result), decode(body.decodeToString()))
            else -> check(body.contentEquals(bytesOf(result))) { "$reply was decoded as $result" }
        }
        decoded += reply
    }

    fun checkThatAllWasDecoded() {
        val described = operations.flatMap { it.replies }.toSet()
        check(decoded.containsAll(described)) { "tests/clients has no call that decodes ${described - decoded}" }
        check(described.containsAll(decoded)) { "the document does not describe ${decoded - described}" }
        println("Kotlin: decoded all ${decoded.size} successful replies of the ${operations.size} operations")
    }
}

fun <T> T.counted(): T = also(Witness::count)

private fun operationsOf(document: Any): List<Operation> = document.field("paths").flatMap { (path, methods) ->
    (methods as Map<*, *>).map { (method, operation) ->
        val id = (operation as Map<*, *>)["operationId"] as String
        val replies = operation.field("responses").flatMap { (status, response) ->
            val types = response.field("content").keys.ifEmpty { setOf(null) }
            types.map { Reply(id, "$status".toInt(), it as String?) }
        }
        Operation(id, "$method".uppercase(), "$path", replies.filter { it.status < 400 })
    }
}

private fun Any?.field(name: String): Map<*, *> = ((this as Map<*, *>)[name] as Map<*, *>?).orEmpty()

private fun bytesOf(result: Any?): ByteArray = when (result) {
    is File -> result.readBytes()
    is ByteArray -> result
    is String -> result.toByteArray()
    null, Unit, emptyList<Any>() -> ByteArray(0)
    else -> error("$result is no body")
}

/** The model must hold the whole reply, and would also hold one whose every word was new. */
private fun checkModel(reply: Reply, model: Any, sent: Any) {
    val adapter = Serializer.moshi.adapter(model.javaClass)

    fun sameTimes(json: Any?): Any? = mapTexts(json) { if (TIME.matches(it)) OffsetDateTime.parse(it) else it }
    expect(sameTimes(sent), sameTimes(adapter.toJsonValue(model)), "$reply")

    val novel = mapTexts(sent) { if (TIME.matches(it) || ID.matches(it)) it else "new_$it" }
    expect(sameTimes(novel), sameTimes(adapter.toJsonValue(adapter.fromJsonValue(novel))), "$reply with new values")
}

private fun mapTexts(json: Any?, change: (String) -> Any): Any? = when (json) {
    is Map<*, *> -> json.mapValues { mapTexts(it.value, change) }
    is List<*> -> json.map { mapTexts(it, change) }
    is String -> change(json)
    is Number -> json.toDouble()
    else -> json
}
