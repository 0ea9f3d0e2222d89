package kotra.checks

import kotra.client.models.NewEntrant
import kotra.client.models.NewTournament
import kotra.client.models.PairingResult
import kotra.client.models.TournamentChange
import kotra.client.models.TournamentRemoval

suspend fun Club.callTournaments() {
    val organiser = signUp().tournaments
    val cup = NewTournament(name = "Cup", format = "knockout", visibility = "public", overTheBoard = true)
    val id = organiser.createTournament(cup).counted().id
    expect("Plate", organiser.changeTournament(id, TournamentChange(name = "Plate")).counted().name)
    check("<svg" in organiser.getTournamentQrCode(id).counted().readText())

    val (leaver, removed) = signUp() to signUp()
    listOf(leaver, removed).forEach { it.tournaments.joinTournament(id).counted() }
    leaver.tournaments.withdrawFromTournament(id).counted()
    organiser.removeFromTournament(id, TournamentRemoval(removed.name)).counted()
    listOf("Jón", "Ása", "Bo", "Ann").forEach { organiser.addEntrant(id, NewEntrant(it)).counted() }

    organiser.startTournament(id).counted()
    organiser.reportResult(id, 1, PairingResult("white")).counted()
    expect(4, organiser.getTournament(id).counted().standings.size)
    check("Jón" in organiser.getTournamentResults(id).counted().readText())
    organiser.clearResult(id, 1).counted()
    expect(id, organiser.listTournaments().counted().items.single().id)
    expect("cancelled", organiser.cancelTournament(id).counted().status)
}
