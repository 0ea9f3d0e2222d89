// Calls every operation through the generated Kotlin client, and then checks the example. .ci/clients runs it.

package kotra.checks

import java.io.File
import kotlin.time.Duration.Companion.minutes
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.runBlocking
import kotlinx.coroutines.withTimeout
import kotra.client.infrastructure.ClientError
import kotra.client.infrastructure.ClientException
import kotra.example.newHttpClient
import okhttp3.OkHttpClient

fun main(args: Array<String>) {
    val (server, folder) = args
    val http = newHttpClient()
    try {
        runBlocking(Dispatchers.IO) {
            withTimeout(10.minutes) {
                callEveryOperation(server, http, Peers(File(folder), http))
                OutboxChecks(server, http, File(folder, "phone.json")).run()
                checkWholeMatches(server, http)
            }
        }
    } catch (error: Exception) {
        // Maven would print only the message, and a generated method's has no more than the status.
        System.err.println(((error as? ClientException)?.response as? ClientError<*>)?.body ?: "")
        error.printStackTrace()
        throw error
    } finally {
        http.dispatcher.executorService.shutdown()
    }
}

private suspend fun callEveryOperation(server: String, http: OkHttpClient, peers: Peers) {
    val witnessed = http.through(NewerServer(::withNewFields), Witness).newBuilder().followRedirects(false).build()
    with(Club(server, witnessed)) {
        callMonitoring()
        callAccount()
        callSession()
        callIdentities(peers)
        callDevices(peers)
        callMail(peers)
        callOffers()
        callPlay()
        callMessages()
        callStreams()
        checkResumingAtTheEnd()
        callPlayers()
        callHistory()
        callAnalysis()
        callVariants()
        callTournaments()
        callOperator(System.getenv("KOTRA_OPERATOR_KEY"))
    }
    Witness.checkThatAllWasDecoded()
}
