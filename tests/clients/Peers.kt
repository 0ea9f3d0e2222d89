package kotra.checks

import java.io.File
import kotlinx.coroutines.delay
import kotra.example.decode
import okhttp3.OkHttpClient
import okhttp3.Request
import okhttp3.RequestBody.Companion.toRequestBody

data class Letter(val recipients: List<String>, val headers: Map<String, String>, val text: String)

/** The programs of tests/peers. Each has a file in [folder] with what it has printed. */
class Peers(private val folder: File, private val http: OkHttpClient) {
    fun idToken(user: String, nonce: String): String {
        val reply = control("oidc", "sign-in", """{"user": "$user", "client": "android", "nonce": "$nonce"}""")
        return decode<Map<*, *>>(reply)["id_token"] as String
    }

    fun subscribe(key: String): String = control("push", "subscribe", """{"key": "$key"}""")

    /** Waits for a letter that has [words] in it. */
    suspend fun letter(words: String): Letter {
        while (true) {
            printed("smtp").find { words in it }?.let { return decode(it) }
            delay(50)
        }
    }

    /** The last line may be half written. */
    private fun printed(peer: String): List<String> = File(folder, peer).readText().split("\n").dropLast(1)

    private fun control(peer: String, name: String, json: String): String {
        val port = printed(peer).first().filter(Char::isDigit)
        val request = Request.Builder().url("http://127.0.0.1:$port/test/$name").post(json.toRequestBody())
        return http.newCall(request.build()).execute().use { it.body.string() }
    }
}
