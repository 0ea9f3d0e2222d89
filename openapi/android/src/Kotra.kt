package kotra.example

import kotra.client.apis.AccountApi
import kotra.client.apis.MatchesApi
import kotra.client.apis.PlayApi
import kotra.client.apis.StreamsApi
import kotra.client.infrastructure.ApiClient
import kotra.client.infrastructure.RequestConfig
import kotra.client.infrastructure.Serializer
import okhttp3.HttpUrl.Companion.toHttpUrl
import okhttp3.OkHttpClient
import okhttp3.Request

/** The generated APIs, for one server and one token. */
open class Kotra(val server: String, val http: OkHttpClient, private val token: () -> String?) {
    val account: AccountApi = api(::AccountApi)
    val matches: MatchesApi = api(::MatchesApi)
    val play: PlayApi = api(::PlayApi)
    val streams: StreamsApi = api(::StreamsApi)

    fun <T : ApiClient> api(make: (String, OkHttpClient) -> T): T = make(server, http).apply {
        accessTokenProvider =
            token
    }

    /** A read whose reply the generated method cannot decode: a stream, or decisions as CSV. */
    fun request(config: RequestConfig<Unit>): Request {
        val url = server.toHttpUrl().newBuilder().addEncodedPathSegments(config.path.trimStart('/'))
        config.query.forEach { (name, values) -> values.forEach { url.addQueryParameter(name, it) } }
        val request = Request.Builder().url(url.build())
        config.headers.forEach { (name, value) -> request.header(name, value) }
        token()?.let { request.header("Authorization", "Bearer $it") }
        return request.build()
    }
}

inline fun <reified T> decode(json: String): T = checkNotNull(Serializer.moshi.adapter(T::class.java).fromJson(json))
