package kotra.checks

import java.io.File
import java.time.OffsetDateTime
import java.util.zip.ZipFile
import kotra.client.infrastructure.RequestConfig
import kotra.client.infrastructure.RequestMethod.GET
import kotra.client.models.AnswerRequest
import kotra.client.models.BatchLine
import kotra.client.models.EvaluationRequest
import kotra.client.models.ImportChange
import kotra.client.models.MatchRecord
import kotra.client.models.PositionRequest
import kotra.client.models.RolloutRequest
import kotra.example.decode

suspend fun Club.callHistory() {
    val me = signUp()
    val id = me.history.importMatch(File("tests/match_files/fixtures/short-match.mat"), `as` = "Ann").counted().id
    // The `+` has to survive a body and a query.
    val time = OffsetDateTime.parse("2020-01-01T00:00:00+03:00")
    check(time.isEqual(me.history.changeImport(id, ImportChange(playedAt = time)).counted().createdAt))
    expect(id, me.history.listMatches(source = "imported", since = time).counted().items.single().id)
    check("Ann" in me.history.getMatchFile(id).counted())
    check("<svg" in me.history.getBoardPicture(id).counted().readText())
    val events = me.history.getRecord(id).counted().events

    suspend fun export(format: String?): File =
        me.history.exportMatches(player = "me", source = "imported", format = format).counted()
    expect(events, decode<MatchRecord>(export(null).readLines().single()).events)
    check("$id" in export("csv").readText())
    val zip = export("zip")
    expect(1, ZipFile(zip).use { it.size() })

    me.history.deleteImport(id).counted()
    val line = decode<BatchLine>(me.history.importBatch(zip, listOf("Nobody", "Bo")).counted().readLines().single())
    expect("imported" to true, line.outcome to line.claimed)
}

suspend fun Club.callAnalysis() {
    val (white, me) = signUp() to signUp()
    val id = playOpening(white, me)
    white.play.forfeit(id)
    me.analysis.requestAnalysis(id).counted()
    expect("done", me.analysis.getAnalysis(id, wait = 30).counted().status)
    me.analysis.requestAnalysis(id).counted()
    me.analysis.requestMyAnalyses().counted()
    expect(1, me.analysis.countMyAnalyses().counted().done)

    check(me.analysis.searchDecisions().counted().items.isNotEmpty())
    check("$id" in me.decisionsAsCsv().counted().decodeToString())
    val card = me.analysis.listCards(include = "plays").counted().items.first()
    check(me.analysis.answerCard(card.id, AnswerRequest(notation = "8/5 6/5")).counted().correct)

    val rollout = me.analysis.requestRollout(BACKGAMMON, RolloutRequest(xgid = BEAR_OFF, trials = 2)).counted()
    expect("done", me.analysis.getRollout(rollout.id, wait = 30).counted().status)
}

/** The generated method has one type for its reply, which is the JSON's. */
private fun Member.decisionsAsCsv(): ByteArray {
    val query = mutableMapOf("format" to listOf("csv"))
    val config = RequestConfig<Unit>(GET, "/v1/me/decisions", query = query, requiresAuthentication = true)
    return http.newCall(request(config)).execute().use { it.body.bytes() }
}

suspend fun Club.callVariants() {
    val me = signUp()
    for (variant in me.variants.listVariants().counted().items) {
        val position = PositionRequest(board = variant.setups.first().board, turn = "white", dice = listOf(6, 1))
        check(me.variants.listLegalPlays(variant.variant, position, "tree").counted().plays.isNotEmpty())
    }
    checkNotNull(me.variants.getEvaluation(BACKGAMMON, EvaluationRequest(xgid = BEAR_OFF)).counted().cube)
    check("<svg" in me.variants.getPositionPicture(BACKGAMMON, xgid = BEAR_OFF).counted().readText())
}
