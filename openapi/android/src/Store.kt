package kotra.example

import java.io.File
import java.nio.file.Files
import java.nio.file.StandardCopyOption.ATOMIC_MOVE
import java.time.OffsetDateTime
import java.util.UUID
import kotra.client.infrastructure.Serializer
import kotra.client.models.Match
import kotra.client.models.Session
import kotra.client.models.StepRequest

enum class Action(val route: String) {
    MOVE("move"),
    ROLL("roll"),
    TAKE("take"),
    ACCEPT_RESIGNATION("accept-resignation")
}

/** What the player did in the match as it stood at [version]. Every attempt to send it has the same [key]. */
data class Command(
    val matchId: UUID,
    val version: Int,
    val action: Action,
    val steps: List<StepRequest>? = null,
    val key: String = UUID.randomUUID().toString()
)

data class Saved(
    val session: Session? = null,
    val matches: Map<UUID, Match> = emptyMap(),
    val since: OffsetDateTime? = null,
    val outbox: List<Command> = emptyList()
)

/** What outlasts the process. It holds the token, so on Android put [file] in `noBackupFilesDir`. */
class Store(private val file: File) {
    @Volatile
    var saved: Saved = if (file.exists()) decode(file.readText()) else Saved()
        private set

    /** A crash leaves either the old file or the new one. It waits for the disk, so keep it off the main thread. */
    @Synchronized
    fun update(change: Saved.() -> Saved) {
        val changed = saved.change()
        val draft = File("$file.new")
        draft.outputStream().use {
            it.write(Serializer.moshi.adapter(Saved::class.java).toJson(changed).toByteArray())
            it.fd.sync()
        }
        Files.move(draft.toPath(), file.toPath(), ATOMIC_MOVE)
        saved = changed
    }
}
