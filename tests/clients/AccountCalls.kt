package kotra.checks

import java.time.OffsetDateTime
import java.util.UUID
import kotra.client.apis.MonitoringApi
import kotra.client.models.AccountChange
import kotra.client.models.EmailConfirmation
import kotra.client.models.NewIdentity
import kotra.client.models.NewRecovery
import kotra.client.models.NoticeChoices
import kotra.client.models.SignInRequest
import kotra.client.models.VacationRequest
import kotra.example.Kotra
import kotra.example.decode
import okhttp3.Cookie
import okhttp3.CookieJar
import okhttp3.HttpUrl

suspend fun Club.callMonitoring() {
    stranger.api(::MonitoringApi).health().counted()
    stranger.api(::MonitoringApi).readiness().counted()
}

suspend fun Club.callAccount() {
    val me = signUp(PASSWORD)
    val second = stranger.account.signIn(SignInRequest(name = me.name, password = PASSWORD)).counted()
    expect(2, me.account.listTokens().counted().items.size)
    me.account.revokeToken(second.tokenId).counted()

    me.account.changeAccount(AccountChange(displayName = "Ása Þórs")).counted()
    expect("Ása Þórs", me.account.getAccount().counted().displayName)
    me.account.startVacation(VacationRequest(OffsetDateTime.now().plusDays(1))).counted()
    me.account.endVacation().counted()
    check(me.name in me.account.exportAccount().counted().readText())
    me.account.deleteAccount().counted()
}

suspend fun Club.callSession() {
    val jar = object : CookieJar {
        private var cookies = emptyList<Cookie>()

        override fun loadForRequest(url: HttpUrl): List<Cookie> = cookies

        override fun saveFromResponse(url: HttpUrl, cookies: List<Cookie>) {
            this.cookies = cookies
        }
    }
    val browser = http.newBuilder().cookieJar(jar).build()
    val signedOut = Kotra(server, browser) { null }.account
    expect(204, signedOut.restoreSessionWithHttpInfo().counted().statusCode)

    val session = signUp().session
    Member(server, browser, session).account.keepSession().counted()
    expect(session, signedOut.restoreSession().counted())
}

suspend fun Club.callIdentities(peers: Peers) {
    val me = signUp(PASSWORD)
    val identity = me.account.addIdentity(NewIdentity(peers.idToken(me.name, "one"), "one")).counted()
    expect(listOf(identity), me.account.listIdentities().counted().items)
    val session = stranger.account.signIn(
        SignInRequest(idToken = peers.idToken(me.name, "two"), nonce = "two")
    ).counted()
    expect(me.name, session.player.name)
    me.account.removeIdentity(identity.id).counted()
}

suspend fun Club.callDevices(peers: Peers) {
    val me = signUp()
    val device = me.notices.addDevice(
        decode(
            peers.subscribe(me.notices.getServer().counted().webPushKey)
        )
    ).counted()
    expect(listOf(device), me.notices.listDevices().counted().items)
    me.notices.removeDevice(device.id).counted()
}

suspend fun Club.callMail(peers: Peers) {
    fun Letter.code(): String = text.substringAfter("code=").takeWhile { !it.isWhitespace() }

    val me = signUp()
    val address = "${me.name}@club.example"
    val before = me.account.getAccount().notices
    val after = me.account.changeAccount(
        AccountChange(email = address, notices = NoticeChoices(mail = listOf("turn.started")))
    ).counted()
    expect(before.push, after.notices.push, "a list that was left out")
    me.notices.confirmEmail(EmailConfirmation(peers.letter("#/confirm").code())).counted()

    stranger.account.requestRecovery(NewRecovery(address)).counted()
    val letter = peers.letter("#/recover")
    expect(me.name, stranger.account.signIn(SignInRequest(recoveryCode = letter.code())).counted().player.name)

    val key = UUID.fromString(letter.headers.getValue("list-unsubscribe").substringAfter("key=").substringBefore(">"))
    me.notices.openPageToStopMailWithHttpInfo(key).counted()
    me.notices.stopMail(key).counted()
    expect(emptyList(), me.account.getAccount().notices.mail)
}
