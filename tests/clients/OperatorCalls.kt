package kotra.checks

import java.time.OffsetDateTime
import kotra.client.apis.OperatorApi
import kotra.client.models.ArrangedMatch
import kotra.client.models.NewReport
import kotra.client.models.OperatorPlayerChange
import kotra.client.models.OperatorTokenRequest
import kotra.client.models.RecoveryRequest
import kotra.client.models.ResolveRequest
import kotra.client.models.VoidRequest
import kotra.client.models.VoidWinsRequest
import kotra.example.Kotra

suspend fun Club.callOperator(key: String) {
    val operator = Kotra(server, http) { key }.api(::OperatorApi)
    val cheat = Member(server, http, operator.createOperatorToken(OperatorTokenRequest("login-1")).counted())
    val victim = signUp()
    expect(cheat.name, operator.findPlayers("login-1").counted().items.single().name)
    expect("login-1", operator.inspectPlayer(cheat.name).counted().externalId)
    check(victim.name in operator.exportPlayer(victim.name).counted().readText())

    val first = winRated(cheat, victim)
    winRated(cheat, victim)
    expect(true, operator.voidMatch(first, VoidRequest("a program")).counted().voided)
    expect(1, operator.voidWins(cheat.name, VoidWinsRequest("a program")).counted().voided)
    operator.arrangeMatch(ArrangedMatch(white = victim.name, black = cheat.name)).counted()

    val report = victim.players.fileReport(NewReport(player = cheat.name, text = "rude")).counted()
    expect(report.id, operator.listReports().counted().items.single().id)
    operator.resolveReport(report.id, ResolveRequest()).counted()

    operator.changePlayer(
        cheat.name,
        OperatorPlayerChange("rude", mutedUntil = OffsetDateTime.now().plusDays(1))
    ).counted()
    operator.deletePlayer(cheat.name).counted()
    operator.liftBar(operator.listBars().counted().items.single().id).counted()
    expect(victim.name, operator.recoverAccount(victim.name, RecoveryRequest()).counted().player.name)
    check(operator.listOperatorLog().counted().items.isNotEmpty())
}
