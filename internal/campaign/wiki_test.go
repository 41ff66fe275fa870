package campaign_test

import (
	"fmt"
	"strings"
	"testing"

	"cronista/internal/campaign"
	"cronista/internal/event"
)

func public(name string) campaign.Subject { return campaign.Subject{Name: name} }
func secret(name string) campaign.Subject { return campaign.Subject{Name: name, Secret: true} }

func write(name, text string) func(*action) error {
	return func(a *action) error { return a.WriteEntry(public(name), campaign.Writing{Text: event.Plain(text)}) }
}

func confide(name, text string) func(*action) error {
	return func(a *action) error { return a.WriteEntry(secret(name), campaign.Writing{Text: event.Plain(text)}) }
}

// wiki words a viewer's articles as "Name (aliases): text [secret]".
func (g *game) wiki(viewer event.User) (lines []string) {
	for _, a := range g.Articles(event.Viewer{GM: g.IsGM(viewer.ID), User: viewer.ID}).All {
		line := a.Name
		if len(a.Aliases) > 0 {
			line += " (" + strings.Join(a.Aliases, ", ") + ")"
		}
		line += ": " + a.Text().String()
		for _, e := range a.Secrets {
			line += "[" + e.Text.String() + "]"
		}
		if a.Listed() {
			lines = append(lines, line)
		}
	}
	return lines
}

func TestSecretsFollowAnEntryThatTheirWritersCannotSee(t *testing.T) {
	g := newGame(t, "1942")
	g.do(gm, "", confide("La luz", "Vive."))
	g.do(beto, "", confide("la luz", "Sospecho."))
	g.do(ana, "", write("La Luz", "Parpadea."))
	renaming := g.do(ana, "", func(a *action) error { return a.RenameEntry(public("la luz"), "El fanal") })
	equal(t, "the records of her renaming", len(renaming.Events), 1)
	equal(t, "Ana's", g.wiki(ana), []string{"El fanal (La Luz): Parpadea."})
	equal(t, "Beto's", g.wiki(beto), []string{"El fanal (La Luz): Parpadea.[Sospecho.]"})
	equal(t, "the GM's", g.wiki(gm), []string{"El fanal (La Luz): Parpadea.[Vive.][Sospecho.]"})

	post := g.do(gm, "", func(a *action) error { return a.RevealEntry(secret("el fanal")) }).first(event.TypePost)
	equal(t, "the handout", post.Data.(*event.Post).Text.String(), "El fanal\nVive.")
	equal(t, "the GM's, revealed", g.wiki(gm), []string{"El fanal (La Luz): Parpadea.\n\nVive.[Sospecho.]"})
}

func TestNoAnswerToAPlayerDependsOnASecret(t *testing.T) {
	attempts := []func(*action) error{
		write("Cripta", "Mía."), confide("Cripta", "Mía."), write("Espía", "Mío."),
		func(a *action) error { return a.RemoveEntry(public("Cripta")) },
		func(a *action) error { return a.RemoveEntry(secret("Cripta")) },
		func(a *action) error { return a.RemoveEntry(public("Espía")) },
		func(a *action) error { return a.RenameEntry(public("Faro"), "Cripta") },
		func(a *action) error { return a.SetAliases(public("Faro"), []string{"Cripta", "Espía"}) },
		func(a *action) error { return a.SetAliases(secret("Faro"), []string{"Cripta", "Espía"}) },
		func(a *action) error { return a.MergeEntries(public("Faro"), public("Cripta")) },
		func(a *action) error { return a.MergeEntries(secret("Cripta"), secret("Faro")) },
	}
	for i, attempt := range attempts {
		var answers []string
		for _, hiding := range []bool{false, true} {
			g := newGame(t, "1942")
			g.do(ana, "", write("Faro", "Viejo."))
			if hiding {
				g.create(gm, "Espía", "")
				g.do(gm, "", confide("Faro", "Hueco."))
				g.do(gm, "", confide("Cripta", "Honda."))
				g.do(beto, "", confide("Cripta", "Fría."))
			}
			r, err := g.try(ana, "", attempt)
			answers = append(answers, fmt.Sprint(err, len(r.Events), g.wiki(ana)))
		}
		equal(t, fmt.Sprint("attempt ", i), answers[1], answers[0])
	}
}

func TestAnEntryStaysWithItsCharacter(t *testing.T) {
	g := newGame(t, "1942")
	vera := g.create(ana, "Vera", "")
	g.do(beto, "", write("vera", "Espía."))
	g.do(ana, "", func(a *action) error { return a.Rename(vera, "Condesa") })
	g.do(ana, "", write("Condesa", "Noble."))
	equal(t, "the wiki", g.wiki(beto), []string{"Condesa (Vera): Noble."})
	g.refuse(beto, "wiki.not_yours", write("Vera", "Espía."))
	g.refuse(gm, "wiki.rename_character", func(a *action) error { return a.RenameEntry(public("Vera"), "Otra") })
	g.do(gm, "", func(a *action) error { return a.RemoveEntry(public("Vera")) })
	equal(t, "the wiki without her", g.wiki(beto), nil)
}

func TestAnNPCsPortraitAppearsWithIt(t *testing.T) {
	g := newGame(t, "1942")
	npc, face := g.create(gm, "Centinela", ""), &event.Photo{SHA256: "ab"}
	g.do(gm, "", func(a *action) error { return a.SetPortrait(npc, face) })
	equal(t, "before", g.playersState().Articles(event.Viewer{}).PortraitOf(npc), nil)
	g.do(gm, "", check(npc, "Sigilo", 10))
	equal(t, "after", g.playersState().Articles(event.Viewer{}).PortraitOf(npc), face)
	g.do(gm, "", undo)
	g.do(gm, "", undo)
	equal(t, "undone", g.playersState().Articles(event.Viewer{}).PortraitOf(npc), nil)
}

func TestTheWikisLimits(t *testing.T) {
	g := newGame(t, "1942")
	g.refuse(ana, "wiki.long_text", write("Faro", strings.Repeat("á", campaign.MaxEntryText+1)))
	g.refuse(ana, "wiki.bad_name", write(strings.Repeat("a", campaign.MaxEntryName+1), "."))
	g.refuse(ana, "wiki.bad_name", write("\u200d", "."))
	fill := func(by event.User, n int, do func(name, text string) func(*action) error) {
		for i := range n {
			a := g.Begin(campaign.Context{By: by})
			g.must(do(fmt.Sprint(by.Name, i), ".")(a))
			outcome, err := a.Finish()
			g.must(err)
			g.must(g.Apply(outcome.Events[0]))
		}
	}
	refused := func(by event.User, want string, do func(*action) error) {
		wantRefusal(t, do(g.Begin(campaign.Context{By: by})), want)
	}
	fill(ana, campaign.MaxPlayersEntries, write)
	refused(ana, "wiki.too_many_own", write("Faro", "."))
	fill(gm, campaign.MaxEntries-campaign.MaxPlayersEntries, write)
	refused(beto, "wiki.full", write("Faro", "."))
	fill(ana, 1, confide)
}
