package kotra.example

import java.io.File
import java.util.UUID
import kotra.client.infrastructure.ClientError
import kotra.client.infrastructure.ClientException
import kotra.client.models.HeldMatch
import kotra.client.models.Match
import kotra.client.models.MoveRequest
import kotra.client.models.NewMatch
import kotra.client.models.Problem
import kotra.client.models.RollRequest
import kotra.client.models.Session
import kotra.client.models.SignInRequest
import kotra.client.models.SignUpRequest
import kotra.client.models.SyncRequest
import okhttp3.OkHttpClient

private const val TREE = "tree"

/** A status that this app does not know may yet change, so it counts as running. */
val Match.isOver: Boolean
    get() = status == "finished" || status == "cancelled"

/**
 * An app without its screens. Call it on `Dispatchers.IO`.
 * [onRefusal] is told of each command that the server has refused for good.
 */
class Phone(server: String, http: OkHttpClient, file: File, private val onRefusal: (Command, Problem?) -> Unit) {
    private val store = Store(file)
    val kotra: Kotra = Kotra(server, http) { saved.session?.token }
    val saved: Saved
        get() = store.saved

    suspend fun signUp(request: SignUpRequest) {
        val key = UUID.randomUUID().toString()
        keep(retrying { kotra.account.signUp(request, key) })
    }

    /** With a password or an ID token. It takes no key, so a lost reply leaves a spare token. */
    suspend fun signIn(request: SignInRequest) {
        keep(retrying { kotra.account.signIn(request) })
    }

    suspend fun start(terms: NewMatch): Match {
        val key = UUID.randomUUID().toString()
        val automatic = terms.copy(autoRoll = true, autoForced = true, autoBearoff = true)
        val match = retrying { kotra.matches.createMatch(automatic, TREE, key) }
        store.update { keeping(match) }
        return match
    }

    /** It needs no link. */
    fun confirm(command: Command) {
        store.update { copy(outbox = outbox + command) }
    }

    /** For every launch, return to the foreground and push. After a failure it is safe to call again. */
    suspend fun catchUp() {
        saved.outbox.forEach { deliver(it) }
        sync()
    }

    private suspend fun deliver(command: Command) {
        try {
            val match = send(command)
            store.update { keeping(match).copy(outbox = outbox - command) }
        } catch (error: ClientException) {
            // After a 401 the command waits for the player to sign in again.
            if (error.isPassing || error.statusCode == 401) throw error
            store.update { copy(outbox = outbox - command) }
            onRefusal(command, problemOf(error))
        }
    }

    private suspend fun send(command: Command): Match {
        val (id, version, action, steps, key) = command
        val ifMatch = "\"$version\""
        return when (action) {
            Action.MOVE -> kotra.play.playMove(id, MoveRequest(steps = steps, rollNext = true), TREE, key, ifMatch)
            Action.ROLL -> kotra.play.roll(id, RollRequest(), TREE, key, ifMatch)
            Action.TAKE -> kotra.play.takeDouble(id, TREE, key, ifMatch)
            Action.ACCEPT_RESIGNATION -> kotra.play.acceptResignation(id, TREE, key, ifMatch)
        }
    }

    private suspend fun sync() {
        do {
            val held = saved.matches.values.filterNot { it.isOver }.map { HeldMatch(it.id, it.version) }
            val news = kotra.matches.syncMatches(SyncRequest(held, saved.since), TREE)
            store.update {
                val rest = copy(matches = matches - news.gone.toSet(), since = news.nextSince ?: news.serverTime)
                news.matches.fold(rest, Saved::keeping)
            }
        } while (news.nextSince != null)
    }

    /** Another player must not inherit the matches or the outbox. */
    private fun keep(new: Session) {
        store.update { if (session?.player?.id == new.player.id) copy(session = new) else Saved(new) }
    }
}

/** A replayed answer is the match as it stood then, so it may be older than the one that is held. */
private fun Saved.keeping(match: Match): Saved {
    val isOlder = match.version < (matches[match.id]?.version ?: 0)
    return if (isOlder) this else copy(matches = matches + (match.id to match.copy(events = null)))
}

/** A proxy's refusal has none. */
private fun problemOf(error: ClientException): Problem? =
    runCatching { decode<Problem>((error.response as ClientError<*>).body as String) }.getOrNull()
