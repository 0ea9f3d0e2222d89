package kotra.checks

import java.util.concurrent.atomic.AtomicBoolean
import okhttp3.Interceptor
import okhttp3.OkHttpClient
import okhttp3.Protocol
import okhttp3.Response
import okhttp3.ResponseBody.Companion.toResponseBody

fun OkHttpClient.through(vararg links: Interceptor): OkHttpClient = newBuilder().apply {
    interceptors() += links
}.build()

/** A proxy that answers by itself. */
fun answering(status: Int): Interceptor = Interceptor {
    Response
        .Builder()
        .request(it.request())
        .protocol(Protocol.HTTP_1_1).code(status).message("").body("No".toResponseBody()).build()
}

/** Acts as [link] for the first request alone. */
fun once(link: Interceptor): Interceptor {
    val isFirst = AtomicBoolean(true)
    return Interceptor { if (isFirst.getAndSet(false)) link.intercept(it) else it.proceed(it.request()) }
}
