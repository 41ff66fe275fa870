package live_test

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/journal"
	"cronista/internal/journal/chronicle"
	jt "cronista/internal/journal/journaltest"
	"cronista/internal/journal/live"
	"cronista/internal/journal/told"
	"cronista/internal/journal/wiki"
)

var games = flag.Int("games", 2, "how many random games are compared with a fresh build")

// TestItIsAlwaysAFreshBuild plays at random. After each action it compares the sessions with a fresh
// telling, which leaves the chronicle with bookmarks to get wrong, and now and then every file.
func TestItIsAlwaysAFreshBuild(t *testing.T) {
	for seed := range *games {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			p, v := newPlayer(t, seed), event.Viewer{GM: seed%2 == 1}
			c, names := live.New(p.DB, p.ID, v), map[string]bool{}
			for i := 1; i <= 120 && !t.Failed(); i++ {
				if p.step(); p.rng.IntN(4) == 0 {
					p.step()
				}
				if sameSessions(t, c, p.Log(), v); i%20 == 0 {
					sameFiles(t, c, p.Log(), v, names)
				}
			}
		})
	}
}

func sameSessions(t *testing.T, c *live.Chronicle, l *journal.Log, v event.Viewer) {
	t.Helper()
	for want, err := range told.New(l, told.Options{Viewer: v}).Sessions() {
		must(t, err)
		got, _, err := c.Session(want.N)
		if must(t, err); !reflect.DeepEqual(got, want) {
			t.Fatalf("after record %d, session %d is not told as a replay tells it", l.Last, want.N)
		}
	}
}

// extras are what only a live site has: the notice, the downloads, and leave for the notice's script.
var extras = regexp.MustCompile(`(?s)<div id="more".*?</script>\n|<h2>[^<]*</h2>\n<ul>\n<li><a href="download/.*?</ul>\n|; (connect|script)-src [^"]*`)

// sameFiles also asks for the names that any earlier build had.
func sameFiles(t *testing.T, c *live.Chronicle, l *journal.Log, v event.Viewer, names map[string]bool) {
	t.Helper()
	o := chronicle.Options{Viewer: v}
	if !v.GM {
		o.URL = address
	}
	want := build(t, l, o)
	seen, err := l.SeenBy(v)
	if must(t, err); seen.Last != l.Last { // the audit lacks the digests of the latest secrets, and nothing else does
		want["audit.html"] = build(t, seen, o)["audit.html"]
	}
	if sessions := l.Sessions(); len(sessions) > 0 && want[fmt.Sprintf("session-%03d.html", sessions[len(sessions)-1].N)] == "" && sessions[len(sessions)-1].End.IsZero() {
		return // an open session with nothing told has a page only here, which others link to
	}
	known, err := wiki.Read(l, v)
	must(t, err)
	for name := range want {
		names[name] = true
	}
	for name := range names {
		file, err := c.File(name, address)
		if _, built := want[name]; !built {
			portrait := func(p *event.Photo) bool { return strings.Contains(name, p.SHA256[:20]) } // is served at either size
			if !errors.Is(err, fs.ErrNotExist) && !slices.ContainsFunc(known.Pictures(), portrait) {
				t.Errorf("after record %d, %s is still there: %v", l.Last, name, err)
			}
			continue
		}
		must(t, err)
		got, fresh := content(t, file), want[name]
		if got != fresh && strings.HasSuffix(name, ".html") {
			got, fresh = extras.ReplaceAllString(got, ""), extras.ReplaceAllString(fresh, "")
		}
		if got != fresh {
			t.Errorf("after record %d, %s is not that of a fresh build", l.Last, name)
		}
	}
}

// player plays and edits a campaign at random.
type player struct {
	*jt.Game
	rng   *rand.Rand
	party []*campaign.Character
	foe   *campaign.Character
	// These are what has been done so far, to be amended.
	posts, photos, rolls, scenes, revisions []event.Event
	whispers                                []event.Event
}

func newPlayer(t *testing.T, seed int) *player {
	p := &player{Game: jt.New(t), rng: rand.New(rand.NewPCG(uint64(seed), 16))}
	p.party = []*campaign.Character{p.Player(jt.Ana, "Winston"), p.Player(jt.Luis, "Irène")}
	p.foe = p.NPC("Centinela")
	p.posts = append(p.posts, p.Do(jt.GM, jt.Note("Antes de empezar.")))
	return p
}

func pick[T any](p *player, from []T) (picked T) {
	if len(from) > 0 {
		picked = from[p.rng.IntN(len(from))]
	}
	return picked
}

func (p *player) words() string {
	return fmt.Sprintf("La niebla sube desde el río, y van %d.", p.State.Seq)
}

// try plays an action unless it is refused, and adds it to some lists.
func (p *player) try(by event.User, step jt.Step, lists ...*[]event.Event) {
	if !p.Allows(by, step) {
		return
	}
	e := p.Do(by, step)
	for _, list := range lists {
		*list = append(*list, e)
	}
}

func (p *player) step() {
	if p.rng.IntN(2) == 0 {
		pick(p, p.plays())()
	} else {
		pick(p, p.edits())()
	}
}

func (p *player) plays() []func() {
	hero := pick(p, p.party)
	check := jt.Check(hero, pick(p, p.State.Rules.Skills).Name, 15)
	post := func(by event.User, post event.Post, rolls ...jt.Step) {
		if p.Allows(by, append(rolls, jt.Dice("1d6"))...) {
			p.posts = append(p.posts, p.Post(by, post, rolls...))
		}
	}
	next := func() {
		p.try(jt.GM, func(a *jt.Action) error { return a.CloseSession(nil) })
		p.try(jt.GM, func(a *jt.Action) error { return a.OpenSession(pick(p, []string{"", p.words()})) })
	}
	return []func(){
		next, next,
		func() { p.try(jt.GM, func(a *jt.Action) error { return a.CloseSession(event.Plain(p.words())) }) },
		func() { post(jt.GM, event.Post{Text: event.Plain(p.words())}) },
		func() { post(hero.Owner, event.Post{Text: event.Plain(p.words()), Answers: pick(p, p.posts).Action}) },
		func() {
			post(jt.GM, event.Post{Kind: event.Speech, Speaker: fmt.Sprint("Voz ", p.rng.IntN(4)), Text: event.Plain(p.words())})
		},
		func() {
			post(hero.Owner, event.Post{Text: event.Text{{Text: "[[15]]", Roll: p.State.Rolls + 1}}}, check)
		},
		func() { // a week later, a scene turns the page
			post(jt.GM, event.Post{Text: event.Plain(strings.Repeat(p.words(), 105))})
			p.Now = p.Now.Add(8 * 24 * time.Hour)
			p.try(jt.GM, func(a *jt.Action) error { return a.SetScene(p.words()) }, &p.scenes)
		},
		func() {
			photo, _ := p.Photo(p.words())
			p.posts, p.photos = append(p.posts, photo), append(p.photos, photo)
		},
		func() { p.try(hero.Owner, check, &p.rolls) },
		func() { p.try(hero.Owner, func(a *jt.Action) error { a.InSecret(); return check(a) }, &p.rolls) },
		func() {
			p.try(jt.GM, pick(p, []jt.Step{jt.Note(p.words()), jt.Whisper(hero, p.words())}), &p.posts, &p.whispers)
		},
		func() { p.try(jt.GM, jt.SetHP(pick(p, []*campaign.Character{hero, p.foe}), p.rng.IntN(12))) },
		func() { p.try(jt.GM, pick(p, []jt.Step{jt.Fight(p.foe), jt.Fight(p.foe), (*jt.Action).EndFight})) },
		func() { p.try(jt.GM, jt.Attack(p.foe, hero)) },
		func() { p.NPC(fmt.Sprint("Guardia ", p.State.Seq)) },
		func() {
			p.try(jt.GM, func(a *jt.Action) error { return a.Rename(hero.ID, fmt.Sprint("Alias ", p.State.Seq)) })
		},
		func() { p.try(jt.GM, jt.Undo) },
		func() {
			subject := campaign.Subject{Name: pick(p, []string{"Niebla", "El río", "Voz 1", "Centinela"}), Secret: p.rng.IntN(2) == 0}
			p.try(jt.GM, pick(p, []jt.Step{
				jt.Write(subject, campaign.Writing{Text: event.Plain(p.words())}), jt.Write(subject, campaign.Writing{Text: event.Plain(p.words())}),
				func(a *jt.Action) error { return a.RevealEntry(subject) }, func(a *jt.Action) error { return a.RemoveEntry(subject) },
			}))
		},
		func() {
			if photos := p.Log().Photos(pick(p, p.photos).Action); len(photos) > 0 {
				p.try(jt.GM, func(a *jt.Action) error {
					return a.SetPortrait(pick(p, []*campaign.Character{hero, p.foe}).ID, photos[0])
				})
			}
		},
	}
}

func (p *player) edits() []func() {
	l := p.Log()
	post, other, session := pick(p, p.posts), pick(p, p.posts), pick(p, l.Sessions())
	revise := func(step jt.Step) func() { return func() { p.try(jt.GM, step, &p.revisions) } }
	do := func(step jt.Step) func() { return func() { p.try(jt.GM, step) } }
	insert := func(to event.ActionID) func() {
		return func() { p.try(jt.GM, jt.Insert(p.words(), to, p.rng.IntN(2) == 0), &p.posts) }
	}
	reveal := func(r event.Reveal) func() { return do(func(a *jt.Action) error { return a.Reveal(r) }) }
	all := []func(){
		revise(jt.Edit(post, event.Plain(p.words()))), revise(jt.Revoice(post, "Centinela")), revise(jt.Retract(post)),
		revise(jt.Move(post, other, p.rng.IntN(2) == 0)), insert(post.Action), do(jt.Highlight(post)),
		func() { p.try(jt.GM, jt.SceneBefore(post, p.words()), &p.scenes, &p.revisions) },
		pick(p, []func(){
			do(func(a *jt.Action) error { return a.Retitle(p.words()) }), do((*jt.Action).WithdrawSession),
			do(func(a *jt.Action) error { return a.RestoreSession(p.State.Session + 1) }),
			do(jt.Configure("idioma", pick(p, []string{"es", "en"}))),
			do(func(a *jt.Action) error { return a.Appoint(jt.Luis) }), do(func(a *jt.Action) error { return a.Dismiss(jt.Luis) }),
		}),
	}
	when := func(possible bool, edits ...func()) {
		if possible {
			all = append(all, edits...)
		}
	}
	heading := pick(p, []event.Type{event.TypeSession, event.TypeSessionEnd})
	when(session.N > 0, revise(jt.Heading(session.Opened, heading, p.words())), insert(session.Opened))
	when(len(p.scenes) > 0, revise(jt.Heading(pick(p, p.scenes).Action, event.TypeScene, pick(p, []string{"", p.words()}))))
	when(len(p.revisions) > 0, do(jt.Revert(pick(p, p.revisions))), do(jt.Revert(pick(p, p.revisions))))
	when(len(p.photos) > 0, revise(jt.Cover(pick(p, p.photos))), revise(jt.Retract(pick(p, p.photos))))
	when(len(p.whispers) > 0, reveal(event.Reveal{Post: pick(p, p.whispers).Action}))
	when(p.State.Rolls > 0, reveal(event.Reveal{Rolls: []int{1 + p.rng.IntN(max(p.State.Rolls, 1))}}))
	when(len(p.rolls) > 0, do(jt.Highlight(pick(p, p.rolls))))
	return all
}
