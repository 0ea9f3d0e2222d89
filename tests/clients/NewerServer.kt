package kotra.checks

import okhttp3.Interceptor
import okhttp3.Response
import okhttp3.ResponseBody.Companion.asResponseBody
import okio.Buffer
import okio.ForwardingSource
import okio.buffer

private val OPEN_SETS = Regex("\"(type|phase|reason|role|source)\":\"")

/** Gives every object a field that the client has not heard of. */
fun withNewFields(line: String): String = line.replace("{\"", "{\"new_field\":{\"list\":[1,null]},\"")

/** Also adds an action and a type of stream message, and renames the values that an app only shows. */
fun withNewValues(line: String): String = withNewFields(line)
    .replace("\"actions\":[\"", "\"actions\":[\"new-action\",\"")
    .replace(OPEN_SETS, "$0new_").ifEmpty { "\nevent: new_message\ndata: not JSON\n" }

/** Makes the real server look like a later release, by changing each line of its JSON and its streams. */
class NewerServer(private val change: (String) -> String) : Interceptor {
    override fun intercept(chain: Interceptor.Chain): Response {
        val response = chain.proceed(chain.request())
        val type = response.body.contentType()
        if (type?.subtype !in listOf("json", "problem+json", "event-stream")) return response
        val lines = response.body.source()
        val changed = object : ForwardingSource(lines) {
            private val ready = Buffer()

            override fun read(sink: Buffer, byteCount: Long): Long {
                if (ready.exhausted()) lines.readUtf8Line()?.let { ready.writeUtf8(change(it) + "\n") }
                return ready.read(sink, byteCount)
            }
        }
        return response.newBuilder().body(changed.buffer().asResponseBody(type)).build()
    }
}
