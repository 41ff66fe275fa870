package campaign_test

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"cronista/internal/campaign"
	"cronista/internal/dice"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/rules"
)

var (
	stranger = event.User{ID: 4, Name: "Pepe"}
	admin    = event.User{ID: 5, Name: "Eva"}

	// Who may take an action that concerns Ana, her character or her post.
	anyone  = []event.User{gm, ana, beto, stranger, admin}
	players = []event.User{gm, ana, beto}
	owners  = []event.User{gm, ana}
	gms     = []event.User{gm}

	authorityRefusals = []string{
		"action.gm_only", "mend.not_your_edit", "action.not_yours", "action.gms_character", "action.needs_character", "action.not_your_post",
		"action.not_your_words", "undo.not_yours", "table.cannot_claim", "table.cannot_replace", "fight.not_your_turn",
		"wiki.not_yours", "own.gms_figure", "own.too_strong",
	}
	// notActions are the methods that emit nothing, or that only an empty campaign takes.
	notActions = []string{"ID", "Character", "Named", "StockSheet", "InSecret", "Because", "Also", "ByHand", "UsedAllDice", "NextRoll", "Finish", "Found"}
)

// stage is a game in which it is the turn of Vera, Ana's character, and Ana has acted last.
type stage struct {
	*game
	vera, olmo, npc, unclaimed         id
	post, note, heading, entry, hidden event.Event
}

func newStage(t *testing.T) stage {
	s := stage{game: newGame(t, "1942")}
	s.vera, s.olmo = s.create(ana, "Vera", "Sigilo 3"), s.create(beto, "Olmo", "")
	s.npc, s.unclaimed = s.create(gm, "Centinela", ""), s.create(gm, "Tobi", "")
	s.do(gm, "", func(a *action) error { return a.Assign(s.unclaimed, event.User{}) })
	s.heading = s.do(gm, "", openSession).first(event.TypeSession)
	s.note = s.do(gm, "", func(a *action) error { return a.Note(event.Post{}) }).first(event.TypePost)
	s.post = s.do(ana, "", s.speak).first(event.TypePost)
	for s.do(gm, "", fight(s.npc)); s.Fight.Current() != s.vera; {
		s.do(gm, "", (*action).Pass)
	}
	s.hidden = s.do(gm, "", func(a *action) error { return a.WriteEntry(secret("Cripta"), campaign.Writing{}) }).first(event.TypeEntry)
	s.do(ana, "", write("Pozo", "Seco."))
	s.entry = s.do(ana, "", write("Faro", "Viejo.")).first(event.TypeEntry)
	s.do(ana, "", func(a *action) error { return a.SetPurse(s.vera, 5) })
	return s
}

func (s stage) speak(a *action) error {
	return a.Tell(ana, event.Post{Kind: event.Speech, Character: s.vera, Speaker: "Vera", Text: event.Plain("Hola.")})
}

type permission struct {
	who []event.User
	do  func(*action) error
}

func errOf[T any](_ T, err error) error { return err }

// permissions has an entry for every action, under its method's name and any words that tell two apart.
func (s stage) permissions() map[string]permission {
	vera, item, sneak := s.vera, event.Item{Name: "Cuerda", Count: 1}, campaign.Attempt{Who: s.vera, Trait: "Sigilo"}
	rival, assault := campaign.Attempt{Who: s.olmo, Trait: "Sigilo"}, campaign.Assault{Who: vera, Target: s.npc}
	sheet, words := s.sheet("Nuevo", ""), event.Edit{Text: event.Plain("Adiós.")}
	casting := campaign.Casting{Who: vera, Spell: &rules.Spell{}}
	return map[string]permission{
		"Renew":         {anyone, (*action).Renew},
		"EnsureSession": {anyone, func(a *action) error { a.EnsureSession(); return nil }},
		"Create":        {anyone, func(a *action) error { return errOf(a.Create(sheet, false)) }},
		"Take":          {anyone, func(a *action) error { return a.Take(s.unclaimed) }},
		"Roll dice":     {anyone, roll(campaign.Attempt{Dice: notation("1d6")})},
		"Whisper":       {players, func(a *action) error { return a.Whisper(nil, event.Post{}) }},
		"Highlight":     {players, func(a *action) error { return a.Highlight(s.post, &event.Visibility{}, true) }},
		"Pick":          {[]event.User{ana}, func(a *action) error { return a.Pick(vera) }},
		"Claim":         {[]event.User{admin}, (*action).Claim},
		"Shelve":        {[]event.User{gm, admin}, (*action).Shelve},
		"MayShelve":     {[]event.User{gm, admin}, (*action).MayShelve},

		"MayActFor":       {owners, func(a *action) error { return a.MayActFor(s.Character(vera)) }},
		"Roll":            {owners, roll(sneak)},
		"Perform":         {owners, func(a *action) error { return a.Perform(campaign.Roll{Attempt: sneak}) }},
		"Repeat":          {owners, func(a *action) error { return a.Repeat(2, campaign.Roll{Attempt: sneak}) }},
		"RepeatDamage":    {owners, func(a *action) error { return a.RepeatDamage(2, campaign.Attempt{Who: vera, Dice: notation("1d6")}) }},
		"SaveShortcut":    {owners, func(a *action) error { return a.SaveShortcut(vera, event.Shortcut{Name: "ojo", Command: "t"}) }},
		"RemoveShortcut":  {owners, func(a *action) error { return a.RemoveShortcut(vera, "ojo") }},
		"Prepare":         {owners, func(a *action) error { return errOf(a.Prepare(sneak)) }},
		"Oppose":          {owners, func(a *action) error { return a.Oppose(sneak, rival) }},
		"PrepareOpposed":  {owners, func(a *action) error { _, _, err := a.PrepareOpposed(sneak, rival); return err }},
		"RollInitiative":  {owners, func(a *action) error { return a.RollInitiative(vera) }},
		"RollDamage":      {owners, func(a *action) error { return a.RollDamage(vera, notation("1d6")) }},
		"RollBeauty":      {owners, func(a *action) error { return a.RollBeauty(vera) }},
		"Sanity":          {owners, func(a *action) error { return a.Sanity(vera, rules.Choices{}, nil) }},
		"PrepareSanity":   {owners, func(a *action) error { return errOf(a.PrepareSanity(vera, rules.Choices{})) }},
		"Attack":          {owners, func(a *action) error { return a.Attack(assault) }},
		"PrepareAttack":   {owners, func(a *action) error { return errOf(a.PrepareAttack(assault)) }},
		"Grenade":         {owners, func(a *action) error { return a.Grenade(campaign.Lob{Who: vera, Caught: ids{s.npc}, Metres: 5}) }},
		"Suppress":        {owners, func(a *action) error { return a.Suppress(vera, ids{s.npc}, nil) }},
		"Expose":          {owners, func(a *action) error { return a.Expose(vera) }},
		"Aim":             {owners, func(a *action) error { return a.Aim(vera, nil) }},
		"Reload":          {owners, func(a *action) error { return a.Reload(vera, nil) }},
		"Pass":            {owners, (*action).Pass},
		"FirstAid":        {owners, func(a *action) error { return a.FirstAid(vera, s.olmo, rules.Choices{}) }},
		"Cast":            {owners, func(a *action) error { return a.Cast(casting) }},
		"PrepareCasting":  {owners, func(a *action) error { return errOf(a.PrepareCasting(casting)) }},
		"SetMana":         {owners, func(a *action) error { return a.SetMana(vera, campaign.Gain, 1, 0) }},
		"SetRace":         {owners, func(a *action) error { return a.SetRace(vera, nil, "") }},
		"ChooseAdvantage": {owners, func(a *action) error { return a.ChooseAdvantage(vera, &rules.Advantage{}, false) }},
		"DropAdvantage":   {owners, func(a *action) error { return a.DropAdvantage(vera, "") }},
		"Reroll":          {owners, func(a *action) error { return a.Reroll(vera, nil, 0) }},
		"Breathe":         {owners, func(a *action) error { return a.Breathe(vera) }},
		"ChangeHP":        {owners, func(a *action) error { return a.ChangeHP(vera, campaign.Lose, dice.Expr{Flat: 1}) }},
		"Rewrite":         {owners, func(a *action) error { return a.Rewrite(vera, sheet) }},
		"Rename":          {owners, func(a *action) error { return a.Rename(vera, "Condesa") }},
		"Retire":          {owners, func(a *action) error { return a.Retire(vera) }},
		"SetValue":        {owners, func(a *action) error { return a.SetValue(vera, "Sigilo", "", 4) }},
		"SetNumber":       {owners, func(a *action) error { return a.SetNumber(vera, event.DetailHP, 9) }},
		"SetOccupation":   {owners, func(a *action) error { return a.SetOccupation(vera, "Espía") }},
		"SetSpeciality":   {owners, func(a *action) error { return a.SetSpeciality(vera, "Sigilo") }},
		"SetLanguages":    {owners, func(a *action) error { return a.SetLanguages(vera, nil) }},
		"SetPurse":        {owners, func(a *action) error { return a.SetPurse(vera, 9) }},
		"AddGear":         {owners, func(a *action) error { return a.AddGear(vera, item) }},
		"DefineGear":      {owners, func(a *action) error { return a.DefineGear(vera, "Cota", event.Own{Absorbs: 1}) }},
		"MayDefine":       {gms, func(a *action) error { return a.MayDefine(event.Item{Own: event.Own{Absorbs: 50}}, sheet) }},
		"SetStat":         {gms, func(a *action) error { return a.SetStat(vera, event.StatDefence, new(20)) }},
		"SetDamage":       {gms, func(a *action) error { return a.SetDamage(vera, "2d6") }},
		"RemoveGear":      {owners, func(a *action) error { return a.RemoveGear(vera, item) }},
		"Buy":             {owners, func(a *action) error { return a.Buy(vera, &rules.Good{Price: 1}, 1) }},
		"Raise":           {owners, func(a *action) error { return a.Raise(vera, "Sigilo") }},
		"Tell":            {owners, s.speak},
		"Edit":            {owners, func(a *action) error { return a.Edit(s.post, words) }},
		"Illustrate":      {owners, func(a *action) error { return a.Illustrate(s.post, event.Photo{}) }},
		"Retract":         {owners, func(a *action) error { return a.Retract(s.post) }},
		"Highlight off":   {owners, func(a *action) error { return a.Highlight(s.post, &event.Visibility{}, false) }},
		"Undo":            {owners, undo},

		"WriteEntry new":     {anyone, write("Molino", "Gira.")},
		"WriteEntry":         {owners, write("Faro", "Nuevo.")},
		"RemoveEntryPicture": {owners, func(a *action) error { return a.RemoveEntryPicture(public("Faro")) }},
		"SetAliases":         {owners, func(a *action) error { return a.SetAliases(public("Faro"), []string{"Torre"}) }},
		"RenameEntry":        {owners, func(a *action) error { return a.RenameEntry(public("Faro"), "Torre") }},
		"MergeEntries":       {owners, func(a *action) error { return a.MergeEntries(public("Pozo"), public("Faro")) }},
		"RemoveEntry":        {owners, func(a *action) error { return a.RemoveEntry(public("Faro")) }},
		"RestoreEntry":       {owners, func(a *action) error { return a.RestoreEntry(s.entry, nil) }},
		"SetPortrait":        {owners, func(a *action) error { return a.SetPortrait(vera, &event.Photo{}) }},
		"RevealVersion":      {gms, func(a *action) error { return a.RevealVersion(event.EntryID(s.hidden.Action), s.hidden.Action) }},
		"RevealEntry":        {gms, func(a *action) error { return a.RevealEntry(secret("Faro")) }},

		"SetState":    {owners, func(a *action) error { return a.SetState(vera, event.State{Name: "cojera"}) }},
		"EndState":    {owners, func(a *action) error { return a.EndState(vera, "cojera") }},
		"SetAlight":   {owners, func(a *action) error { return a.SetAlight(vera, 2) }},
		"PutOut":      {owners, func(a *action) error { return a.PutOut(vera) }},
		"Harm":        {owners, func(a *action) error { return a.Harm(s.olmo, vera, notation("1d6")) }},
		"GiveGear":    {owners, func(a *action) error { return a.GiveGear(vera, s.olmo, item) }},
		"GiveMoney":   {owners, func(a *action) error { return a.GiveMoney(vera, s.olmo, 1) }},
		"SetAbsent":   {owners, func(a *action) error { return a.SetAbsent(vera, 0) }},
		"Excuse":      {gms, func(a *action) error { return a.Excuse(vera) }},
		"SetPresent":  {owners, func(a *action) error { return a.SetPresent(vera) }},
		"SetCounter":  {owners, func(a *action) error { return a.SetCounter(campaign.CounterRef{Of: vera, Name: "Flechas"}, 1, nil) }},
		"MoveCounter": {gms, func(a *action) error { return a.MoveCounter(campaign.CounterRef{Name: "Alarma"}, 1) }},
		"RemoveCounter": {gms, func(a *action) error {
			return a.RemoveCounter(campaign.CounterRef{Of: vera, Name: "Mal", Secret: true})
		}},
		"RevealCounter":    {gms, func(a *action) error { return a.RevealCounter(campaign.CounterRef{Of: vera, Name: "Mal"}) }},
		"ShareOut":         {gms, func(a *action) error { return a.ShareOut(nil, 10) }},
		"AssignCompanion":  {gms, func(a *action) error { return a.AssignCompanion(s.npc, ana) }},
		"SetInitiative":    {gms, func(a *action) error { return a.SetInitiative(vera, new(18)) }},
		"RerollInitiative": {gms, (*action).RerollInitiative},

		"Resume":         {gms, (*action).Resume},
		"MayErase":       {gms, (*action).MayErase},
		"Appoint":        {gms, func(a *action) error { return a.Appoint(beto) }},
		"Readmit":        {gms, func(a *action) error { return a.Readmit(beto) }},
		"MayPlay":        {anyone, (*action).MayPlay},
		"Bar":            {gms, func(a *action) error { return a.Bar(beto) }},
		"Dismiss":        {gms, func(a *action) error { return a.Dismiss(gm) }},
		"Configure":      {gms, func(a *action) error { return a.Configure("idioma", "en") }},
		"Amend":          {gms, func(a *action) error { return a.Amend("pv_por", "5") }},
		"ReplaceRuleset": {gms, func(a *action) error { return a.ReplaceRuleset(ruleset("ryf3")) }},
		"OpenSession":    {gms, openSession},
		"CloseSession":   {gms, func(a *action) error { return a.CloseSession(nil) }},
		"SetScene":       {gms, func(a *action) error { return a.SetScene("El puente") }},
		"Tell narration": {gms, func(a *action) error { return a.Tell(ana, event.Post{Kind: event.Narration}) }},
		"Tell as another": {gms, func(a *action) error {
			return a.Tell(ana, event.Post{Kind: event.Speech, Character: vera, Speaker: "Olmo"})
		}},
		"Tell voiceless": {gms, func(a *action) error { return a.Tell(stranger, event.Post{}) }},
		"Highlight note": {gms, func(a *action) error { return a.Highlight(s.note, &event.Visibility{}, true) }},
		"Edit heading":   {gms, func(a *action) error { return a.Edit(s.heading, words) }},
		"Edit speaker":   {gms, func(a *action) error { return a.Edit(s.post, event.Edit{Speaker: "Olmo", Character: s.olmo}) }},
		"EditHeading":    {gms, func(a *action) error { return a.EditHeading(s.heading.Action, event.TypeSession, nil) }},
		"Retitle":        {gms, func(a *action) error { return a.Retitle("Otra") }},
		"SceneBefore":    {gms, func(a *action) error { return a.SceneBefore(s.post.Action, "El puente") }},
		"Move":           {gms, func(a *action) error { return a.Move(s.post, s.note.Action, false) }},
		"Insert":         {gms, func(a *action) error { return a.Insert(event.Plain("Llueve."), s.post.Action, true) }},
		"Cover": {gms, func(a *action) error {
			var v event.Visibility
			v.Observe(event.Event{Data: &event.Photo{Post: s.post.Action}})
			return a.Cover(s.post, &v)
		}},
		"WithdrawSession":    {gms, (*action).WithdrawSession},
		"RestoreSession":     {gms, func(a *action) error { return a.RestoreSession(1) }},
		"Revert":             {owners, func(a *action) error { return a.Revert(event.Event{Header: s.post.Header, Data: &words}) }},
		"Revert a move":      {gms, func(a *action) error { return a.Revert(event.Event{Header: s.post.Header, Data: &event.Move{}}) }},
		"TellLate":           {gms, func(a *action) error { return a.TellLate(gm, event.Post{Kind: event.Narration}) }},
		"Note":               {gms, func(a *action) error { return a.Note(event.Post{}) }},
		"Whisper to":         {gms, func(a *action) error { return a.Whisper(ids{s.olmo}, event.Post{}) }},
		"Reveal":             {gms, func(a *action) error { return a.Reveal(event.Reveal{Rolls: []int{1}}) }},
		"Create NPC":         {gms, func(a *action) error { return errOf(a.Create(sheet, true)) }},
		"Copy":               {gms, func(a *action) error { return errOf(a.Copy(sheet, 2)) }},
		"Enlist":             {gms, func(a *action) error { return errOf(a.Enlist(campaign.Recruit{Character: s.Character(s.npc)})) }},
		"Roll NPC":           {gms, check(s.npc, "Sigilo", 10)},
		"Assign":             {gms, func(a *action) error { return a.Assign(vera, beto) }},
		"TakeOver":           {gms, func(a *action) error { return a.TakeOver(vera) }},
		"FormHorde":          {gms, func(a *action) error { return a.FormHorde(s.npc, 5) }},
		"SetTough":           {gms, func(a *action) error { return a.SetTough(vera, true) }},
		"Fight":              {gms, fight(s.npc)},
		"Leave":              {gms, func(a *action) error { return a.Leave(vera) }},
		"EndFight":           {gms, (*action).EndFight},
		"FirstAid by nobody": {gms, func(a *action) error { return a.FirstAid(0, vera, rules.Choices{}) }},
		"NewDay":             {gms, newDay},
		"TestReality":        {gms, func(a *action) error { return a.TestReality(vera, rules.Choices{}) }},
		"Award":              {gms, func(a *action) error { return a.Award(ids{vera}, 5) }},
		"ReturnToken":        {gms, func(a *action) error { return a.ReturnToken(vera) }},
		"Journey":            {gms, func(a *action) error { return a.Journey(ids{vera}) }},
	}
}

func TestEveryActionChecksAuthority(t *testing.T) {
	s, decided := newStage(t), slices.Clone(notActions)
	for name, p := range s.permissions() {
		decided = append(decided, strings.Fields(name)[0])
		for _, who := range anyone {
			err := p.do(s.Begin(campaign.Context{By: who, Admin: who == admin, Seeds: s.seeds, Trusted: true, Chance: s.chance}))
			refusal, refused := errors.AsType[*msg.Refusal](err)
			if barred := refused && slices.Contains(authorityRefusals, refusal.ID); barred == slices.Contains(p.who, who) {
				t.Errorf("%s by %s gives %v", name, who.Name, err)
			}
		}
	}
	for method := range reflect.TypeFor[*action]().Methods() {
		if !slices.Contains(decided, method.Name) {
			t.Errorf("say who may take the action %s", method.Name)
		}
	}
}

func TestNoActionOfABarredPersonIsFinished(t *testing.T) {
	s := newStage(t)
	s.do(gm, "", func(a *action) error { return a.Bar(ana) })
	for name, p := range s.permissions() {
		a := s.Begin(campaign.Context{By: ana, Seeds: s.seeds, Trusted: true, Chance: s.chance})
		if p.do(a) == nil && errOf(a.Finish()) == nil {
			t.Errorf("she could %s", name)
		}
	}
	s.refuse(gm, "action.already_barred", func(a *action) error { return a.Bar(ana) })
	s.refuse(gm, "action.bar_gm", func(a *action) error { return a.Bar(gm) })
	s.do(gm, "", func(a *action) error { return a.Readmit(ana) })
	s.do(ana, "", s.speak)
}

func TestOnlyAVoiceInTheStoryOpensASession(t *testing.T) {
	g := newGame(t, "1942")
	g.create(ana, "Vera", "")
	for _, who := range []event.User{stranger, ana} {
		g.do(who, "", func(a *action) error { a.EnsureSession(); return nil })
		equal(t, "a session opened by "+who.Name, g.Open, who == ana)
	}
}

func TestGMsComeAndGoButOneStays(t *testing.T) {
	g := newGame(t, "1942")
	g.admin = admin.ID
	g.refuse(gm, "action.last_gm", func(a *action) error { return a.Dismiss(gm) })
	g.do(gm, "", func(a *action) error { return a.Appoint(ana) })
	g.refuse(gm, "action.already_gm", func(a *action) error { return a.Appoint(ana) })
	g.do(admin, "", (*action).Claim)
	g.do(ana, "", func(a *action) error { return a.Dismiss(gm) })
	g.refuse(ana, "action.not_a_gm", func(a *action) error { return a.Dismiss(gm) })
	g.refuse(gm, "action.gm_only", openSession)
	equal(t, "the GMs", g.GMs, []event.User{ana, admin})
}
