package chronicle_test

import (
	"image"
	"image/color"
	"io/fs"
	"math"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/net/html"

	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/journal"
	"cronista/internal/journal/chronicle"
	jt "cronista/internal/journal/journaltest"
)

// secrets is every text in the sample that players must not get.
var secrets = []string{"vendió la ruta", "almendras amargas", "emboscada del pozo", "600000000", "herrata", "Coronel Reuter"}

// sample is a campaign with one of everything.
type sample struct {
	*jt.Game
	winston, barry, nadia, foe *campaign.Character
}

func newSample(t testing.TB) *sample {
	settings := event.Settings{TableDice: true}
	s := &sample{Game: jt.Start(t, jt.Config{Title: "El oasis de Siwa", Settings: settings})}
	s.Now = time.Date(2026, 5, 3, 18, 30, 0, 0, time.UTC)
	s.winston, s.barry, s.nadia = s.Player(jt.Ana, "Winston"), s.Player(jt.Luis, "Barry"), s.Player(jt.Marta, "Nadia")
	s.foe = s.NPC("Centinela")
	s.NPC("Coronel Reuter")
	s.Do(jt.GM, func(a *jt.Action) error { return a.Amend("muerte_pv", "-1") }) // so that a fist can kill
	s.Do(jt.Luis, jt.Because("probando los dados"), jt.Dice("2d6+1"))
	s.wall()
	s.courtyard()
	s.End("La patrulla cruza la muralla antes del alba y encuentra el pozo, pero no todos saldrán del patio.")
	s.Do(jt.GM, func(a *jt.Action) error { return a.Award([]event.CharacterID{s.winston.ID}, 7) })

	s.Now = s.Now.AddDate(0, 0, 7)
	s.Session("Lo que guarda el pozo")
	s.Narrate("El agua está quieta, y demasiado abajo.")
	s.Say(jt.Ana, strings.Repeat("A", 200)+"h")
	s.Do(jt.Ana, jt.Because(strings.Repeat("arena", 30)), jt.Dice("100d1000!"))
	for range 40 {
		s.Do(jt.Marta, jt.Check(s.nadia, "Buscar", 15))
	}
	return s
}

func (s *sample) wall() {
	plain := event.Style{}
	s.Session("La muralla")
	s.Scene("Al pie del muro")
	s.Narrate("Amanece sobre el fuerte. La muralla de adobe conserva aún el frío de la noche, y detrás, entre las palmeras, " +
		"alguien arranca un camión que no quiere arrancar. Lleváis nueve días de desierto y os queda agua para uno.\n\n" +
		"Hay un solo hombre en la torre. Fuma.")
	s.Post(jt.Ana, event.Post{Text: event.Plain("—Cubridme —dice, y ").Add("¡salta!", event.Style{Bold: true}).Add(" sin mirar abajo.", plain)})
	s.Rig(event.Success).Do(jt.Ana, jt.Because("saltar el muro"), jt.Check(s.winston, "Escalar", 15))
	s.Say(jt.Luis, "—Siempre igual. Un día mirará primero y se morirá del susto.")
	edited := s.Say(jt.Luis, "Le sigue con una herrata.")
	s.Do(jt.Luis, jt.Edit(edited, event.Plain("Le sigue de mala gana, con el fusil a la espalda y la cantimplora golpeando cada piedra.")))
	s.Rig(event.Fumble).Do(jt.Luis, jt.Because("la cantimplora"), jt.Check(s.barry, "Sigilo", 15))
	s.Post(jt.GM, event.Post{Kind: event.Speech, Speaker: "Centinela", Text: event.Plain("¿Quién anda ahí?")})
	s.Rig(event.Success).Do(jt.GM, jt.Secret, jt.Because("emboscada del pozo"), jt.Check(s.foe, "Sigilo", 15))
	s.Do(jt.GM, jt.Note("El teniente vendió la ruta en El Cairo."))
	s.Do(jt.GM, jt.Whisper(s.nadia, "Huele a almendras amargas."))
	s.Do(jt.Ana, jt.Retract(s.Say(jt.Ana, "Mi número es el 600000000.")))

	bleat := append(event.Plain("Imita el balido de una cabra "), event.Span{Text: "[[sigilo 15]]", Roll: s.State.Rolls + 1}).
		Add(" con tanto oficio que otra le contesta. Lo aprendió de ", plain).Add("su hermano, el desertor", event.Style{Spoiler: true}).Add(".", plain)
	s.Do(jt.GM, jt.Highlight(s.Rig(event.Critical).Post(jt.Marta, event.Post{Text: bleat}, jt.Check(s.nadia, "Sigilo", 15))))
	s.Narrate("El hombre de la torre escupe, se ríe de sí mismo y vuelve a su cigarrillo. Desde lo alto del muro veis por fin el oasis entero.")
	s.photo(event.Post{Album: "a", Text: event.Plain("Las dunas, al este y al oeste del fuerte.")})
	s.photo(event.Post{Album: "a"})
	s.photo(event.Post{Covered: true, Text: event.Plain("Lo que hay junto al pozo.")})
	s.Post(jt.GM, event.Post{Media: event.MediaVoice})
	s.Do(jt.Ana, jt.ByHand(2, 2, 3), jt.Check(s.winston, "Buscar", 15))
	s.Do(jt.GM, jt.Undo)
}

// photo posts a drawing of dunes, different each time.
func (s *sample) photo(post event.Post) {
	const width, height = 480, 320
	picture, phase := image.NewRGBA(image.Rect(0, 0, width, height)), float64(s.Head().Seq)
	for i := range width * height {
		x, y := i%width, i/width
		shade := color.RGBA{uint8(120 + y/2), uint8(150 + y/4), 190, 255}
		if float64(y) > 190+30*math.Sin(float64(x)/90+phase) {
			shade = color.RGBA{uint8(255 - y/4), uint8(210 - y/3), 70, 255}
		}
		picture.Set(x, y, shade)
	}
	s.PostPicture(post, picture)
}

func (s *sample) courtyard() {
	s.Scene("El patio")
	s.Narrate("La cabra, por desgracia, tenía dueño, y el dueño tenía silbato.")
	s.Do(jt.GM, jt.SetHP(s.barry, 1))
	s.Until(func(events []event.Event) bool {
		order := slices.Collect(event.Payloads[*event.Fight](events))[0].Order
		return order[0].Character == s.winston.ID && order[1].Character == s.foe.ID && order[2].Character == s.barry.ID
	}).Do(jt.GM, jt.Fight(s.foe))
	s.Do(jt.GM, func(a *jt.Action) error { return a.Leave(s.nadia.ID) })
	s.Until(blow(event.Success, func(e *event.Effect) bool { return e.From-e.To == 3 })).Do(jt.Ana, jt.Attack(s.winston, s.foe))
	s.Rig(event.Failure).Do(jt.GM, jt.Attack(s.foe, s.barry))
	s.Narrate("La bala arranca un trozo de brocal a un palmo de Barry.")
	s.Do(jt.Luis, (*jt.Action).Pass)
	s.Do(jt.Ana, (*jt.Action).Pass)
	s.Until(blow(event.Critical, kills)).Do(jt.GM, jt.Attack(s.foe, s.barry))
	s.Say(jt.Ana, "—¡Barry! ¡Barry, levanta!")
	s.Do(jt.GM, jt.SetHP(s.foe, 1))
	s.Until(blow(event.Critical, kills)).Do(jt.Ana, jt.Attack(s.winston, s.foe))
	s.Do(jt.GM, (*jt.Action).EndFight)
	s.Narrate("Después solo se oye el camión, que por fin ha arrancado.")
}

// blow accepts an attack that has a verdict, and whose wound passes a test.
func blow(verdict event.Result, test func(*event.Effect) bool) func([]event.Event) bool {
	return func(events []event.Event) bool {
		return jt.Rolls(events)[0].Result == verdict &&
			slices.ContainsFunc(slices.Collect(event.Payloads[*event.Effect](events)), test)
	}
}

func kills(e *event.Effect) bool { return e.Status == event.Dead }

var gm = chronicle.Options{Viewer: event.Viewer{GM: true}}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// site is a folder's files by name.
type site map[string]string

func build(t testing.TB, l *journal.Log, dir string, o chronicle.Options) site {
	t.Helper()
	_, err := chronicle.Build(l, dir, o)
	must(t, err)
	return readSite(t, dir)
}

func readSite(t testing.TB, dir string) site {
	t.Helper()
	files, folder := site{}, os.DirFS(dir)
	must(t, fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			var data []byte
			data, err = fs.ReadFile(folder, name)
			files[name] = string(data)
		}
		return err
	}))
	return files
}

var unread = regexp.MustCompile(`(?s)<style>.*?</style>|<script.*?</script>|<[^>]*>`)

// text returns what a reader sees of a page, with white space folded.
func text(page string) string {
	return strings.Join(strings.Fields(html.UnescapeString(unread.ReplaceAllString(page, ""))), " ")
}

// inOrder fails unless whole has each of the parts, one after another.
func inOrder(t testing.TB, whole string, parts ...string) {
	t.Helper()
	rest := whole
	for _, part := range parts {
		var found bool
		if _, rest, found = strings.Cut(rest, part); !found {
			t.Fatalf("%q is missing or out of order in:\n%s", part, whole)
		}
	}
}

func (s site) lacks(t testing.TB, texts ...string) {
	t.Helper()
	for name, content := range s {
		content = jt.Unpacked(content)
		for _, unwanted := range texts {
			if strings.Contains(content, unwanted) {
				t.Errorf("%s holds %q", name, unwanted)
			}
		}
	}
}

var (
	references = regexp.MustCompile(`<(?:a [^>]*?href|img [^>]*?src)="([^"]*)"`)
	mdLinks    = regexp.MustCompile(`[^\\]\]\(([^)\s]*)\)`)
	ids        = regexp.MustCompile(`<[^>]* id="([^"]*)"`)
)

// checkLinks fails on a repeated id, and on any link or image, in either format, that leads nowhere.
func (s site) checkLinks(t testing.TB) {
	t.Helper()
	for name, content := range s {
		pattern := references
		if strings.HasSuffix(name, ".md") {
			pattern = mdLinks
		} else if !strings.HasSuffix(name, "html") {
			continue
		}
		seen := map[string]bool{}
		for _, id := range ids.FindAllStringSubmatch(content, -1) {
			if seen[id[1]] {
				t.Errorf("%s has two of the id %s", name, id[1])
			}
			seen[id[1]] = true
		}
		for _, link := range pattern.FindAllStringSubmatch(content, -1) {
			file, anchor, _ := strings.Cut(link[1], "#")
			if file == "" {
				file = name
			}
			if n, isProof := strings.CutPrefix(anchor, "proof-"); isProof && file == "audit.html" {
				file, anchor = name, "roll-"+n // the script opens a proof, for any roll that the story tells
			}
			target, exists := s[file]
			if !strings.Contains(file, ":") && (!exists || anchor != "" && !strings.Contains(target, " id="+strconv.Quote(anchor))) {
				t.Errorf("%s has a broken link to %s", name, link[1])
			}
		}
	}
}
