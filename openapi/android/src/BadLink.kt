package kotra.example

import java.io.IOException
import kotlin.random.Random
import okhttp3.Interceptor
import okhttp3.Response
import okhttp3.ResponseBody.Companion.asResponseBody
import okio.Buffer
import okio.ForwardingSource
import okio.buffer

/** For trying an app out. It loses a [share] of requests, as many replies after the server has acted, and cuts streams. */
class BadLink(private val share: Double) : Interceptor {
    override fun intercept(chain: Interceptor.Chain): Response {
        if (drops()) throw IOException("the request was lost")
        val response = chain.proceed(chain.request())
        if (drops()) response.use { throw IOException("the reply was lost") }
        val type = response.body.contentType()
        if (type?.subtype != "event-stream") return response
        val fragile = object : ForwardingSource(response.body.source()) {
            override fun read(sink: Buffer, byteCount: Long): Long =
                if (drops()) throw IOException("the stream was cut") else super.read(sink, byteCount)
        }
        return response.newBuilder().body(fragile.buffer().asResponseBody(type)).build()
    }

    private fun drops(): Boolean = Random.nextDouble() < share
}
