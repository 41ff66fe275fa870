package web_test

import (
	"net/http"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"cronista/internal/access"
)

func TestATicketIsSpentOnceAndNotByItsPreview(t *testing.T) {
	t.Parallel()
	s := newSite(t, "")
	entrance := s.link("gm (private): /revisar")
	for range 3 {
		if preview := s.visitor("").get(entrance).is(http.StatusOK).says("!torre"); preview.header.Get("Set-Cookie") != "" {
			t.Error("a preview was signed in")
		}
	}
	var admitted atomic.Pointer[visitor]
	var all sync.WaitGroup
	for range 8 {
		v := s.visitor(deskOf(entrance))
		all.Go(func() {
			if v.post(entrance, nil).status == http.StatusOK && admitted.Swap(v) != nil {
				t.Error("one ticket let two in")
			}
		})
	}
	all.Wait()
	s.visitor("").get(entrance).is(http.StatusNotFound).says("/revisar")
	admitted.Load().get(entrance).is(http.StatusOK).says("La llegada") // whoever used it may tap it again
}

func TestTicketsAndSignInsEnd(t *testing.T) {
	t.Parallel()
	s := newSite(t, "")
	gm, entrance := s.signIn("gm"), s.link("gm (private): /revisar")
	slip := gm.pen("Amanece")
	s.ahead.Store(int64(access.TicketLife + time.Second))
	s.visitor("").post(entrance, nil).is(http.StatusNotFound).says("caducado")
	gm.get("").is(http.StatusOK)

	s.ahead.Store(int64(access.SignInLife + time.Minute))
	gm.press(slip, "Guardar", "text", "Una hora de <trabajo>.").is(http.StatusUnauthorized).says("/revisar", "Una hora de <trabajo>.")
}

func TestLeavingEndsEveryDevice(t *testing.T) {
	t.Parallel()
	s := newSite(t, "")
	phone, laptop, unused := s.signIn("gm"), s.signIn("gm"), s.link("gm (private): /revisar")
	laptop.press(laptop.get(""), "Salir").is(http.StatusOK)
	laptop.get("").is(http.StatusUnauthorized)
	phone.get("").is(http.StatusUnauthorized)
	phone.post(unused, nil).is(http.StatusNotFound)
}

func TestTheCookieIsGuardedAndNotStored(t *testing.T) {
	t.Parallel()
	s := newSite(t, "")
	entrance, v := s.link("gm (private): /revisar"), s.visitor("")
	v.client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	cookie, err := http.ParseSetCookie(v.post(entrance, nil).is(http.StatusSeeOther).header.Get("Set-Cookie"))
	must(t, err)
	if !cookie.HttpOnly || cookie.SameSite != http.SameSiteLaxMode || len(cookie.Value) < 26 {
		t.Errorf("the cookie is %v", cookie)
	}
	file, err := os.ReadFile(s.DB.Path())
	must(t, err)
	if strings.Contains(string(file), cookie.Value) {
		t.Error("the database has the cookie")
	}
}

func TestOnlyAGMInPrivateGetsATicket(t *testing.T) {
	t.Parallel()
	s := newSite(t, "")
	if said := s.Play("gm: /revisar\nana (private): /revisar\nana (private): /start revisar\ngm (private, forwarded): /revisar"); strings.Contains(said, "ticket") {
		t.Error(said)
	}
}
