// Plays a match of each variant against a bot, over a link that drops, and restarts the app before every send.

package kotra.example

import java.io.File
import java.time.Duration
import java.util.UUID
import kotlin.io.path.createTempDirectory
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.async
import kotlinx.coroutines.awaitAll
import kotlinx.coroutines.coroutineScope
import kotlinx.coroutines.flow.toList
import kotlinx.coroutines.runBlocking
import kotra.client.apis.VariantsApi
import kotra.client.models.Match
import kotra.client.models.NewMatch
import kotra.client.models.SignInRequest
import kotra.client.models.SignUpRequest
import kotra.client.models.StepRequest
import kotra.client.models.TreeNode
import okhttp3.OkHttpClient

private const val WAIT_SECONDS = 30

/** A match as the phone holds it at the end, and all that a second device's stream told of it. */
data class Played(val match: Match, val updates: List<Update>)

fun main(args: Array<String>) {
    val http = newHttpClient().newBuilder().addInterceptor(BadLink(0.05)).build()
    try {
        runBlocking(Dispatchers.IO) { playEachVariant(args.getOrElse(0) { "http://127.0.0.1:8080" }, http) }
    } finally {
        // Its idle threads would keep the JVM alive for a minute.
        http.dispatcher.executorService.shutdown()
    }
}

fun newHttpClient(): OkHttpClient {
    val http = OkHttpClient.Builder().readTimeout(Duration.ofSeconds(WAIT_SECONDS + 10L)).build()
    // Each stream and long poll takes one, and the default of 5 would leave commands waiting behind them.
    http.dispatcher.maxRequestsPerHost = 32
    return http
}

suspend fun playEachVariant(server: String, http: OkHttpClient): List<Played> {
    val variants = retrying { VariantsApi(server, http).listVariants() }.items
    val folder = createTempDirectory("kotra").toFile()
    try {
        return coroutineScope { variants.map { async { playOne(server, http, folder, it.variant) } }.awaitAll() }
    } finally {
        folder.deleteRecursively()
    }
}

private suspend fun playOne(server: String, http: OkHttpClient, folder: File, variant: String): Played =
    coroutineScope {
        fun launchApp(device: String): Phone =
            Phone(server, http, File(folder, "$variant-$device.json")) { command, problem ->
                // Play had moved on, and the sync that follows shows how.
                check(problem?.code == "stale_version") { "$command: $problem" }
            }

        val (name, password) = "guest-${UUID.randomUUID().toString().take(8)}" to UUID.randomUUID().toString()
        var phone = launchApp("phone")
        phone.signUp(SignUpRequest(name, password))
        var match = phone.start(NewMatch(variant = variant, length = 1, opponent = "bot-easy"))

        val tablet = launchApp("tablet")
        tablet.signIn(SignInRequest(name = name, password = password, label = "Tablet"))
        val updates = async { tablet.kotra.follow(match.id).toList() }

        while (!match.isOver) {
            val command = choose(match)
            if (command != null) {
                phone.confirm(command)
            } else {
                retrying { phone.kotra.matches.getMatch(match.id, after = match.version, wait = WAIT_SECONDS) }
            }
            phone = launchApp("phone")
            retrying { phone.catchUp() }
            match = phone.saved.matches.getValue(match.id)
        }
        println("${match.result?.winner} wins at $variant after ${match.version} events")
        Played(match, updates.await())
    }

/** Stands in for the player. It knows none of the rules, and passes over actions that it has not heard of. */
fun choose(match: Match): Command? {
    val action = Action.entries.find { it.route in match.actions } ?: return null
    return Command(match.id, match.version, action, match.tree?.let(::firstPlay))
}

/** Takes the first step at each node, as a player would by tapping. */
private fun firstPlay(tree: List<TreeNode>, node: Int = 0): List<StepRequest> {
    val step = tree[node].steps.firstOrNull() ?: return emptyList()
    return listOf(StepRequest(from = step.from, to = step.to, die = step.die)) +
        firstPlay(tree, checkNotNull(step.next))
}
