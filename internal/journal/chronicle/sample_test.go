package chronicle_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"math"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/net/html"

	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/journal"
	"cronista/internal/journal/chronicle"
	jt "cronista/internal/journal/journaltest"
)

// secrets is every text in the sample that players must not get.
var secrets = []string{"vendió la ruta", "almendras amargas", "emboscada del pozo", "600000000", "herrata", "Coronel Reuter"}

// sample is a campaign with one of everything.
type sample struct {
	*jt.Game
	t                          testing.TB
	winston, barry, nadia, foe *jt.Character
}

func newSample(t testing.TB) *sample {
	settings := event.Settings{Language: event.Spanish, Zone: "Europe/Madrid"}
	s := &sample{Game: jt.Start(t, jt.Config{Title: "El oasis de Siwa", Settings: settings}), t: t}
	s.Now = time.Date(2026, 5, 3, 18, 30, 0, 0, time.UTC)
	s.winston, s.barry, s.nadia = s.Player(jt.Ana, "Winston"), s.Player(jt.Luis, "Barry"), s.Player(jt.Marta, "Nadia")
	s.foe = s.NPC("Centinela")
	s.Act(jt.GM, jt.Hidden(&event.Effect{Kind: event.Created, Character: 99, Name: "Coronel Reuter"},
		&event.Character{ID: 99, NPC: true, Sheet: event.Sheet{Name: "Coronel Reuter"}}))
	s.Act(jt.Luis, s.Throw("2d6+1", &event.Roll{Motive: "probando los dados"}))
	s.wall()
	s.courtyard()
	s.End("La patrulla cruza la muralla antes del alba y encuentra el pozo, pero no todos saldrán del patio.")
	s.winston.Sheet = s.winston.Sheet.Clone()
	s.winston.Sheet.XP += 7
	s.Act(jt.GM, jt.Open(&event.Effect{Kind: event.Experience, Character: s.winston.ID, Name: "Winston", Amount: 7, To: 7}, &s.winston.Character))

	s.Now = s.Now.AddDate(0, 0, 7)
	s.Session("Lo que guarda el pozo")
	s.Narrate("El agua está quieta, y demasiado abajo.")
	s.Say(s.winston, strings.Repeat("A", 200)+"h")
	s.Act(jt.Ana, s.Throw("100d1000!", &event.Roll{Motive: strings.Repeat("arena", 30)}))
	for range 40 {
		s.Check(s.nadia, "Buscar", 15)
	}
	return s
}

func (s *sample) post(by event.User, post event.Post, rolls ...jt.Part) event.ActionID {
	return s.Act(by, append(rolls, jt.Open(&post))...)
}

func speech(c *jt.Character, text event.Text) event.Post {
	return event.Post{Kind: event.Speech, Character: c.ID, Speaker: c.Sheet.Name, Text: text}
}

// check is a skill roll whose verdict is given, whatever the dice.
func (s *sample) check(c *jt.Character, skill, motive string, result event.Result) *event.Roll {
	roll := s.SkillRoll(c, skill, 15)
	roll.Motive, roll.Result = motive, result
	return roll
}

func (s *sample) wall() {
	plain := event.Style{}
	s.Session("La muralla")
	s.Scene("Al pie del muro")
	s.Narrate("Amanece sobre el fuerte. La muralla de adobe conserva aún el frío de la noche, y detrás, entre las palmeras, " +
		"alguien arranca un camión que no quiere arrancar. Lleváis nueve días de desierto y os queda agua para uno.\n\n" +
		"Hay un solo hombre en la torre. Fuma.")
	s.post(jt.Ana, speech(s.winston, event.Plain("—Cubridme —dice, y ").Add("¡salta!", event.Style{Bold: true}).Add(" sin mirar abajo.", plain)))
	s.Act(jt.Ana, s.Throw("1o3d10", s.check(s.winston, "Escalar", "saltar el muro", event.Success)))
	s.Say(s.barry, "—Siempre igual. Un día mirará primero y se morirá del susto.")
	edited := s.Say(s.barry, "Le sigue con una herrata.")
	s.Act(jt.Luis, jt.Open(&event.Edit{Post: edited, Text: event.Plain("Le sigue de mala gana, con el fusil a la espalda y la cantimplora golpeando cada piedra.")}))
	s.Act(jt.Luis, s.Throw("1o3d10", s.check(s.barry, "Sigilo", "la cantimplora", event.Fumble)))
	s.post(jt.GM, event.Post{Kind: event.Speech, Speaker: "Centinela", Text: event.Plain("¿Quién anda ahí?")})
	secret := s.check(s.foe, "Sigilo", "emboscada del pozo", event.Success)
	secret.Secret = true
	s.Act(jt.GM, s.Throw("1o3d10", secret))
	s.Act(jt.GM, jt.Hidden(&event.Post{Kind: event.Note, Text: event.Plain("El teniente vendió la ruta en El Cairo.")}))
	s.Act(jt.GM, jt.To(event.ToGMs(jt.Marta.ID), &event.Post{Kind: event.Whisper, To: []string{"Nadia"}, Text: event.Plain("Huele a almendras amargas.")}))
	s.Act(jt.Ana, jt.Open(&event.Retract{Post: s.Say(s.winston, "Mi número es el 600000000.")}))

	inline := s.check(s.nadia, "Sigilo", "", event.Critical)
	thrown := s.Throw("1o3d10", inline)
	best := s.post(jt.Marta, speech(s.nadia, append(event.Plain("Imita el balido de una cabra "), event.Span{Text: "[[sigilo 15]]", Roll: inline.N}).
		Add(" con tanto oficio que otra le contesta. Lo aprendió de ", plain).Add("su hermano, el desertor", event.Style{Spoiler: true}).Add(".", plain)), thrown)
	s.Act(jt.GM, jt.Open(&event.Highlight{Action: best}))
	s.Narrate("El hombre de la torre escupe, se ríe de sí mismo y vuelve a su cigarrillo. Desde lo alto del muro veis por fin el oasis entero.")
	s.photo(event.Post{Album: "a", Text: event.Plain("Las dunas, al este y al oeste del fuerte.")})
	s.photo(event.Post{Album: "a"})
	s.photo(event.Post{Covered: true, Text: event.Plain("Lo que hay junto al pozo.")})
	s.post(jt.GM, event.Post{Kind: event.Narration, Media: event.MediaVoice})
	manual := s.check(s.winston, "Buscar", "", event.Failure)
	manual.Manual = true
	s.Act(jt.GM, jt.Open(&event.Undo{Action: s.Act(jt.Ana, s.Throw("1o3d10", manual))}))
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
	var file bytes.Buffer
	must(s.t, png.Encode(&file, picture))
	must(s.t, s.DB.Update(func(tx *eventlog.Tx) error {
		_, err := tx.PutBlob(eventlog.ID(s.ID), file.Bytes())
		return err
	}))
	post.Kind, post.Media = event.Narration, event.MediaPhoto
	id := s.post(jt.GM, post)
	s.Act(jt.GM, jt.Open(&event.Photo{Post: id, SHA256: eventlog.Sum(file.Bytes()).String(), MIME: "image/png", Width: width, Height: height}))
}

func (s *sample) courtyard() {
	s.Scene("El patio")
	s.Narrate("La cabra, por desgracia, tenía dueño, y el dueño tenía silbato.")
	s.startFight(s.winston, s.barry, s.foe)
	s.attack(s.winston, s.foe, event.Success, 3)
	s.attack(s.foe, s.barry, event.Failure, 0)
	s.Narrate("La bala arranca un trozo de brocal a un palmo de Barry.")
	s.round(2)
	s.attack(s.foe, s.barry, event.Critical, 999)
	s.Say(s.winston, "—¡Barry! ¡Barry, levanta!")
	s.round(3)
	s.attack(s.winston, s.foe, event.Success, 999)
	s.Act(jt.GM, jt.Open(&event.Effect{Kind: event.FightEnded, To: 3}, &event.Fight{}))
	s.Narrate("Después solo se oye el camión, que por fin ha arrancado.")
}

func (s *sample) startFight(fighters ...*jt.Character) {
	parts, fight := []jt.Part{jt.Open(&event.Effect{Kind: event.FightStarted})}, &event.Fight{Round: 1}
	for _, c := range fighters {
		parts = append(parts, s.Throw("1o3d10+8", jt.RollBy(c, event.KindInitiative, "Reflejos")))
		fight.Order = append(fight.Order, event.Fighter{Character: c.ID})
	}
	s.Act(jt.GM, append(parts, jt.Open(&event.Effect{Kind: event.RoundStarted, To: 1}, fight))...)
}

func (s *sample) round(n int) { s.Act(jt.GM, jt.Open(&event.Effect{Kind: event.RoundStarted, To: n})) }

func (s *sample) attack(c, target *jt.Character, result event.Result, damage int) event.ActionID {
	roll := s.check(c, "Pelea", "", result)
	roll.Kind, roll.Target, roll.Weapon = event.KindAttack, target.Sheet.Name, "Lee Enfield"
	parts := []jt.Part{s.Throw("1o3d10", roll)}
	if damage > 0 {
		told, values := s.Hurt(target, min(damage, 3*target.Condition.MaxHP))
		parts = append(parts, s.Throw("3d6!", jt.RollBy(c, event.KindDamage, "3d6")), told, values)
	}
	return s.Act(jt.GM, parts...)
}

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
		for _, unwanted := range texts {
			if strings.Contains(content, unwanted) {
				t.Errorf("%s holds %q", name, unwanted)
			}
		}
	}
}

var (
	references = regexp.MustCompile(`<(?:a href|img [^>]*src)="([^"]*)"`)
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
		} else if !strings.HasSuffix(name, ".html") {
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
			target, exists := s[file]
			if !strings.Contains(file, ":") && (!exists || anchor != "" && !strings.Contains(target, " id="+strconv.Quote(anchor))) {
				t.Errorf("%s has a broken link to %s", name, link[1])
			}
		}
	}
}
