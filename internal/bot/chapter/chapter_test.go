package chapter_test

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"cronista/internal/bot"
	"cronista/internal/bot/chapter"
	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/journal/journaltest"
	"cronista/internal/locale"
	"cronista/internal/telegram"
	"cronista/internal/telegram/telegramtest"
)

func story(t *testing.T, g *journaltest.Game) chapter.Chapter {
	t.Helper()
	c, err := chapter.Story(g.Log(), 1)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// post sends messages, each with a link, to a stand-in that fails the test if any is over a limit.
func post(t *testing.T, g *journaltest.Game, messages []chat.Content) []telegramtest.Message {
	t.Helper()
	api := telegramtest.New(t)
	client, err := telegram.New(telegram.Config{Token: telegramtest.Token, URL: api.URL})
	if err != nil {
		t.Fatal(err)
	}
	defer client.Close()
	channel, game := api.Channel("cronicas"), bot.New(bot.Config{Store: g.DB})
	for _, content := range messages {
		p := chat.Post{Chat: chat.ID(channel), Campaign: g.ID, Content: chapter.Linked(content, locale.For(event.Spanish), "https://t.me/cronicas/1")}
		for _, picture := range p.Content.Pictures() {
			picture.Data = game.Picture(g.ID, picture.Blob)
		}
		p.Content.FillBlanks()
		if _, err := client.Post(t.Context(), p); err != nil {
			t.Fatal(err)
		}
	}
	return api.Messages(channel)
}

// read returns the words of some messages, without their links to the next and with no white space.
func read(messages []telegramtest.Message) string {
	var all strings.Builder
	for _, m := range messages {
		all.WriteString(strings.TrimSuffix(m.Text, "Sigue leyendo ›") + m.Caption)
	}
	return squeeze(all.String())
}

func squeeze(s string) string { return strings.Join(strings.Fields(s), "") }

var typedText = rapid.Custom(func(t *rapid.T) event.Text {
	pieces := rapid.SampledFrom([]string{
		"<b>", "</b>", "<blockquote>", "&amp;", "&", "**", "_", "`", "# ", "- ", "\n", "\n\n", " ", "\\", `"`, "[a](b)", "![](c)", "$x$",
		"/borrar", "@alguien", "ñ", "🎲", "‹", "attach://picture1", strings.Repeat("é", 900), strings.Repeat("palabra ", 200),
	})
	styles := rapid.SampledFrom([]event.Style{
		{}, {}, {Bold: true}, {Quote: true}, {Code: true}, {URL: "https://example.org/?a=<&b"}, {URL: "tg://user?id=77"}, {URL: "javascript:x"},
		{Bold: true, Italic: true, Underline: true, Strike: true, Code: true, Quote: true, URL: "https://example.org"},
	})
	text := event.Plain("Digo")
	for range rapid.IntRange(0, 60).Draw(t, "spans") {
		if piece := pieces.Draw(t, "piece"); len(text.String())+len(piece) < 8000 {
			text = text.Add(piece, styles.Draw(t, "style"))
		}
	}
	return text.Add(".", event.Style{})
})

func TestTypedTextStaysText(t *testing.T) {
	t.Parallel()
	for seed := range 40 {
		g, typed := journaltest.New(t), typedText.Example(seed)
		g.Player(journaltest.Ana, "Winston")
		g.Post([]event.User{journaltest.GM, journaltest.Ana}[seed%2], event.Post{Text: typed})
		c := story(t, g)
		for _, messages := range [][]chat.Content{c.Rich, c.Ordinary} {
			if got := read(post(t, g, messages)); !strings.HasSuffix(got, squeeze(typed.String())) {
				t.Fatalf("example %d: typed %q, and posted %q", seed, typed.String(), got)
			}
			for _, m := range messages {
				for block := range m.All() {
					if slices.ContainsFunc(block.Text, func(s event.Span) bool { return s.URL != "" && !strings.HasPrefix(s.URL, "https:") }) {
						t.Fatalf("example %d links to what is not a web page: %v", seed, block.Text)
					}
				}
			}
		}
	}
}

func TestAWholeGameStaysWithinTheLimits(t *testing.T) {
	t.Parallel()
	g := journaltest.Generate(t, 2500, 1)
	c := story(t, g)
	if len(c.Rich) < 3 {
		t.Fatalf("it takes only %d messages", len(c.Rich))
	}
	for _, messages := range [][]chat.Content{c.Rich, c.Ordinary} {
		if got := read(post(t, g, messages)); !strings.Contains(got, "Asalto1") || !strings.Contains(got, "🎲") {
			t.Errorf("it has no fight or no roll: %.500s", got)
		}
	}
}

func TestALongSessionIsCutAtScenes(t *testing.T) {
	t.Parallel()
	g := journaltest.New(t)
	g.Session("El viaje")
	for i, posts := range []int{5, 5, 5, 14} {
		g.Scene(fmt.Sprint("Escena ", i+1))
		for range posts {
			g.Narrate(strings.Repeat("La arena lo cubre todo. ", 100))
		}
	}
	var got []string
	for _, m := range story(t, g).Rich {
		var headings []string
		for block := range m.All() {
			if block.Kind != chat.Paragraph {
				headings = append(headings, block.Text.String())
			}
		}
		got = append(got, strings.Join(headings, " / "))
	}
	want := []string{
		"Sesión 1: El viaje / Escena 1 / Escena 2", "Sesión 1: El viaje · Parte 2 de 4 / Escena 3",
		"Sesión 1: El viaje · Parte 3 de 4 / Escena 4", "Sesión 1: El viaje · Parte 4 de 4 / Escena 4 (continuación)",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSpoilersStayCovered(t *testing.T) {
	t.Parallel()
	g := journaltest.New(t)
	g.Session("El ||Zqtraidor||")
	g.Scene("La ||Zqcripta||")
	g.Post(journaltest.GM, event.Post{Text: event.Plain("Es ").Add("Zqrevisor", event.Style{Spoiler: true})})
	g.Do(journaltest.GM, journaltest.Because("por ||Zqveneno||"), journaltest.Dice("2d6"))
	g.PostPicture(event.Post{Covered: true}, image.NewGray(image.Rect(0, 0, 40, 30)))
	c := story(t, g)
	recap, err := chapter.Recap(g.Log(), 1)
	if err != nil {
		t.Fatal(err)
	}
	if shown := c.Heading + c.Opening; strings.Contains(shown, "Zq") {
		t.Errorf("a spoiler is bare in %q", shown)
	}
	for _, m := range slices.Concat(c.Rich, c.Ordinary, recap.Rich, recap.Ordinary) {
		for block := range m.All() {
			if slices.ContainsFunc(block.Text, func(s event.Span) bool { return strings.Contains(s.Text, "Zq") && !s.Spoiler }) {
				t.Errorf("a spoiler is bare in %v", block.Text)
			}
		}
	}
	rich, ordinary := post(t, g, c.Rich)[0], post(t, g, c.Ordinary)[1]
	if strings.Count(rich.Text, telegramtest.Covered+"Zq") != 4 || !rich.IsCovered || !ordinary.IsCovered {
		t.Errorf("not all is covered in %+v and %+v", rich, ordinary)
	}
}

func TestPicturesAreSharedOutAndABadOneCostsABlank(t *testing.T) {
	t.Parallel()
	g := journaltest.New(t)
	for range 55 {
		g.Photo("")
	}
	g.PostPicture(event.Post{}, image.NewGray(image.Rect(0, 0, 900, 4)))
	c := story(t, g)
	for _, messages := range [][]chat.Content{c.Rich, c.Ordinary} {
		posted, photos := post(t, g, messages), 0
		for _, m := range posted {
			photos += len(m.Photo)
		}
		if blanks := strings.Count(read(posted), "nosepuedemostrar"); photos != 56 || c.Pictures != 56 || blanks != 1 {
			t.Errorf("%d photos of %d, and %d blanks", photos, c.Pictures, blanks)
		}
	}
}

func TestASessionThatIsFarTooLongIsRefused(t *testing.T) {
	t.Parallel()
	g := journaltest.New(t)
	for range 400 {
		g.Narrate(strings.Repeat("La arena. ", 350))
	}
	_, err := chapter.Story(g.Log(), 1)
	if why, _ := g.Log().Printer().Refusal(err); !strings.Contains(why, "/publicar 1 resumen") {
		t.Errorf("got %v: %s", err, why)
	}
}
