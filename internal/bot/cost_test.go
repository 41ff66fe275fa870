package bot_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"cronista/internal/bot"
	"cronista/internal/campaign"
	"cronista/internal/chat"
	"cronista/internal/costtest"
	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/play"
	"cronista/internal/rules"
)

// The characters of a plain and of a rich message.
const plainLength, richLength = 4096, 32768

// act commits an action of a person's directly, for what would take too many messages.
func (r *rig) act(by chat.Person, do func(*campaign.Action, *campaign.State) error) {
	r.t.Helper()
	id := r.campaign()
	err := r.db.Update(func(tx *eventlog.Tx) error {
		work := r.bot.Campaigns.Work(tx)
		g, err := work.Open(id, play.Caller{User: by.User, Time: r.clock})
		if err != nil {
			return err
		}
		a := g.Begin()
		if err := do(a, g.State); err != nil {
			return err
		}
		if _, err := g.Commit(a); err != nil {
			return err
		}
		return work.Save()
	})
	if err != nil {
		r.t.Fatalf("%v", err)
	}
}

func fullSheet(r *rules.Ruleset, name string) event.Sheet {
	s := event.Sheet{
		Name: name, Story: strings.Repeat("a", 8000), HP: campaign.MaxHP,
		Attributes: map[string]int{}, Skills: map[string]int{}, Custom: map[string]string{},
	}
	for _, a := range r.Attributes {
		s.Attributes[a.Name] = 9
	}
	for _, skill := range r.Skills {
		s.Skills[skill.Name] = 5
	}
	for i := range campaign.MaxCustom {
		s.Skills[costtest.Similar("Arte", i)], s.Custom[costtest.Similar("Arte", i)] = 1, r.Attributes[0].Name
	}
	for i := range campaign.MaxGear - 2 {
		s.Gear = append(s.Gear, event.Item{Name: costtest.Similar("caja", i), Count: 1})
	}
	return s
}

func hero(i int) string { return costtest.Similar("Eva", i) }

// fullCampaign has the largest ruleset, all but one of its house rules, a full undo history, and 450
// characters with full sheets: 20 of Ana's, a horde and NPCs. Sixty of them are in a fight.
func fullCampaign(t testing.TB) *rig {
	r, done := newRig(t, bot.Config{})
	t.Cleanup(done)
	r.say(gm, group, "/partida 1942 Prueba")
	r.say(gm, group, "/sesion")
	r.act(gm, func(a *campaign.Action, _ *campaign.State) error {
		var house []event.HouseRule
		for i := range rules.MaxHouseRules - 1 {
			house = append(house, event.HouseRule{Name: rules.WeaponKey, Value: costtest.Similar("arm", i) + " 1d6+1d4+1 +1 500m cargador 999 automática"})
		}
		largest, err := rules.Load(costtest.LargestRuleset(), house)
		if err != nil {
			return err
		}
		return a.ReplaceRuleset(largest)
	})
	create := func(by chat.Person, from, to int) {
		r.act(by, func(a *campaign.Action, s *campaign.State) (err error) {
			for i := from; i < to && err == nil; i++ {
				_, err = a.Create(fullSheet(s.Rules, hero(i)), by == gm)
			}
			return err
		})
	}
	create(ana, 0, campaign.MaxPerPlayer)
	for from := campaign.MaxPerPlayer; from < campaign.MaxCharacters-campaign.MaxCopies; from += 10 {
		create(gm, from, from+10)
	}
	r.say(gm, group, fmt.Sprintf("/horda %s %d", hero(100), campaign.MaxHorde))
	for i := range campaign.MaxUndo {
		r.say(gm, group, fmt.Sprintf("/pv %s: -1", hero(i%20)))
	}
	r.say(gm, group, "/combate "+heroes(20, 59)+", "+hero(100))
	r.played = nil
	return r
}

func heroes(from, to int) string {
	var all []string
	for i := from; i < to; i++ {
		all = append(all, hero(i))
	}
	return strings.Join(all, ", ")
}

// costlyCommands are real play on the full campaign, each with part of its answer.
func costlyCommands() [][2]string {
	skill, weapon := costtest.Similar("hab", 7), costtest.Similar("arm", 7)
	return [][2]string{
		{"/t " + hero(1) + ": " + skill + " 15", "🎲"},
		{"/t " + hero(1) + ": " + skill + "a 15", skill},
		{"/t 20x (100d2!+1000000)*1000", "20×"},
		{"/t " + hero(1) + ": 20x " + skill + " 15", "20×"},
		{"/t 1d6" + strings.Repeat("+(1*2)", 290) + " " + strings.Repeat("y más ", 100), "🎲"},
		{"/atajo " + hero(1) + ": ojo = /t " + skill, "guarda"},
		{"/n " + strings.Repeat("[[100d2!]] ", 20), "🎲"},
		{"/n " + strings.Repeat("[["+hero(1)+": "+skill+" 15]] ", 20), "🎲"},
		{"/atacar " + hero(1) + ": " + hero(100) + " con " + weapon + " 10m", "⚔️"},
		{"/granada " + hero(1) + ": " + heroes(2, 62) + " 10m", ""},
		{"/suprimir " + hero(1) + ": " + heroes(2, 62) + " con " + weapon, ""},
		{"/granada " + hero(1) + ": " + heroes(2, 63) + " 10m", "como mucho a 60"},
		{"/pedir " + heroes(0, 20) + ": " + skill + " 15", ""},
		{"/equipo " + hero(1) + ": " + costtest.Repeat("", "-caja bfgjkqwxz @, ", 8, "", plainLength), ""},
		{"/regla pv_por 5", "⚙️"},
		{"/regla idioma es", ""},
		{"/arma " + costtest.Similar("arm", 0) + " 2d6", "⚙️"},
		{"/regla quitar_arma " + costtest.Similar("arm", 0), "⚙️"},
		{"/pnj " + hero(30) + " x20", "20 copias"},
		{"/regla quitar_habilidad " + skill, "demasiadas fichas"},
		{"/pnj " + costtest.Similar("pnj", 3) + " x50", "50 copias"},
		{"/ficha " + hero(1), "🪪"},
		{"/combate", "▶️"},
		{"/turno", ""},
		{"/px 5", "✨"},
		{"/dia", ""},
		{"/reglas", ""},
		{"/ayuda " + skill, skill},
	}
}

// costlyArguments fill a message with what is hardest to look up.
func costlyArguments(length int) []string {
	var all []string
	for _, unit := range []string{"eva bfgjkqwxz @a ", "hab bfgjkqwxz @a, ", "eva 1 y ", "+1 ", "ﷺ", "[[eva bfg hab bf 5]] ", "(("} {
		for _, times := range []int{3, 25, length} {
			all = append(all, costtest.Repeat("", unit, times, "", length*len(unit)/len([]rune(unit))))
		}
	}
	return all
}

// try handles a message of the GM's and then undoes it. The work that it leaves owed is not done.
func (r *rig) try(text string) (said string, took time.Duration, allocated uint64) {
	m := r.message(gm, group, text)
	r.played = nil
	var tasks []chat.Task
	var changed bool
	err := r.db.Update(func(tx *eventlog.Tx) (err error) {
		before := r.lastUndoable(tx)
		allocated = costtest.Allocated(func() {
			start := time.Now()
			tasks, err = r.bot.Handle(tx, chat.Update{Message: m})
			took = time.Since(start)
		})
		changed = r.lastUndoable(tx) != before
		return err
	})
	if err != nil || r.errors.Len() > 0 {
		r.failf("%.60q failed: %v %s", text, err, &r.errors)
	}
	if changed && text != "/deshacer" {
		r.say(gm, group, "/deshacer")
	}
	return texts(tasks), took, allocated
}

func (r *rig) lastUndoable(tx *eventlog.Tx) event.ActionID {
	g, err := r.bot.Campaigns.Work(tx).Open(r.campaign(), play.Caller{User: gm.User, Time: r.clock})
	if err != nil {
		r.failf("%v", err)
	}
	if actions := g.State.Undoable(); len(actions) > 0 {
		return actions[len(actions)-1].Action
	}
	return 0
}

func TestCostOfTheLargestCampaign(t *testing.T) {
	const most = 30 << 20
	r := fullCampaign(t)
	for _, c := range costlyCommands() {
		if said, _, allocated := r.try(c[0]); allocated > most || !strings.Contains(said, c[1]) || strings.Contains(said, "demasiados nombres") {
			t.Errorf("%.60q allocated %d MB, and says %.300q", c[0], allocated>>20, said)
		}
	}
	for _, command := range []string{"/t", "/atacar", "/granada", "/combate", "/pedir", "/equipo", "/regla", "/arma", "/poner", "/retirar", "/n"} {
		for _, args := range costlyArguments(richLength) {
			if said, _, allocated := r.try(command + " " + args); allocated > most || strings.Contains(said, "⟦") {
				t.Errorf("%s %.40q allocated %d MB, and says %.300q", command, args, allocated>>20, said)
			}
		}
	}
	for _, unit := range []string{"\n/t", "\n/tirr", "\n/zzz", "(( (off:a) ", "[off](off:a)", "\n// a\non: b", "\n(("} {
		if _, _, allocated := r.try(costtest.Repeat("Corro.\n/", unit, richLength, "", richLength)); allocated > most {
			t.Errorf("a post full of %q allocated %d MB", unit, allocated>>20)
		}
	}
	for args, cause := range map[string]string{
		strings.Repeat("+1 ", 700):               "600 palabras",
		strings.Repeat("eva bfg hab bf 1 ", 100): "demasiados nombres",
	} {
		if said, _, _ := r.try("/atacar " + args); !strings.Contains(said, cause) {
			t.Errorf("%.40q is answered %.300q, want %q", args, said, cause)
		}
	}
}

// BenchmarkLargestCampaign reports the median time that each command holds the loop for.
func BenchmarkLargestCampaign(b *testing.B) {
	r := fullCampaign(b)
	for _, c := range costlyCommands() {
		b.Run(fmt.Sprintf("%.24s", c[0][1:]), func(b *testing.B) {
			var times []time.Duration
			for b.Loop() {
				_, took, _ := r.try(c[0])
				times = append(times, took)
			}
			slices.Sort(times)
			b.ReportMetric(float64(times[len(times)/2]), "ns/op")
		})
	}
}
