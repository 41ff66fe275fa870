package play

import (
	"crypto/sha256"
	"slices"

	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/msg"
)

// Retract adds to an action the taking back of an earlier post, with the rest of its album. p may be nil.
func (g *Game) Retract(a *campaign.Action, p *Past) error {
	stored, post := p.Post()
	switch {
	case post == nil:
		return msg.Refuse("story.not_a_post")
	case p.Retracted():
		return msg.Refuse("story.already_retracted")
	}
	album, err := g.album(stored)
	if err != nil {
		return err
	}
	return campaign.Each(album, a.Retract)
}

// RevealRoll adds to an action the opening of secret roll n, and of its rival if it had one. It
// returns what the table will then see.
func (g *Game) RevealRoll(a *campaign.Action, n int) ([]event.Event, error) {
	id, secret := secretIndex.Get(g.Side, int64(n))
	if !secret {
		return nil, msg.Refuse("secret.not_secret", "N", n)
	}
	p, err := g.Recall(id)
	if err != nil {
		return nil, err
	}
	return g.reveal(a, p, event.Reveal{Rolls: p.withRival(n)})
}

// Reveal is RevealRoll for all the secret rolls of an earlier action, and for its note or whisper.
func (g *Game) Reveal(a *campaign.Action, p *Past) ([]event.Event, error) {
	var secret event.Reveal
	for _, e := range p.Events {
		if _, open := p.Visibility.Current(e, event.Viewer{}); open {
			continue
		}
		if roll, ok := e.Data.(*event.Roll); ok {
			secret.Rolls = append(secret.Rolls, roll.N)
		}
		if e.Data.Type() == event.TypePost && !p.Retracted() {
			secret.Post = p.Action
		}
	}
	if secret.Post == 0 && len(secret.Rolls) == 0 {
		return nil, msg.Refuse("secret.nothing_secret")
	}
	return g.reveal(a, p, secret)
}

func (g *Game) reveal(a *campaign.Action, p *Past, secret event.Reveal) ([]event.Event, error) {
	p.Visibility.Observe(event.Event{Data: &secret})
	shown := slices.DeleteFunc(p.SeenBy(event.Viewer{}), func(e event.Event) bool {
		roll, isRoll := e.Data.(*event.Roll)
		return e.Open() || isRoll && !slices.Contains(secret.Rolls, roll.N)
	})
	var involved []event.CharacterID
	for roll := range event.Payloads[*event.Roll](shown) {
		involved, roll.Secret = append(involved, roll.Character), false
	}
	if err := a.Reveal(secret, involved...); err != nil {
		return nil, err
	}
	if secret.Post == 0 {
		return shown, nil
	}
	stored, _ := p.Post()
	album, err := g.album(stored)
	for _, sibling := range album {
		if sibling.Action != secret.Post && err == nil {
			err = a.Reveal(event.Reveal{Post: sibling.Action})
		}
	}
	return shown, err
}

// album returns a stored post with the rest of its album, which a phone shows as one message. It
// leaves out those that have been retracted.
func (g *Game) album(stored event.Event) ([]event.Event, error) {
	if post, ok := stored.Data.(*event.Post); !ok || post.Album == "" {
		return []event.Event{stored}, nil
	}
	all, err := g.wholeAlbum(&Past{Events: []event.Event{stored}})
	var posts []event.Event
	for _, p := range all {
		if e, sibling := p.Post(); sibling != nil && !p.Retracted() {
			posts = append(posts, e)
		}
	}
	return posts, err
}

// wholeAlbum returns the actions of a post and the rest of its album, retracted or not.
func (g *Game) wholeAlbum(p *Past) ([]*Past, error) {
	_, post := p.Post()
	if post.Album == "" {
		return []*Past{p}, nil
	}
	ids, _ := albumIndex.Get(g.Side, sha256.Sum256([]byte(post.Album)))
	album := make([]*Past, len(ids))
	for i, id := range ids {
		var err error
		if album[i], err = g.Recall(id); err != nil {
			return nil, err
		}
	}
	return album, nil
}

// withRival returns roll n and, if it was opposed, the other sides, whose totals it shows. A defence
// follows the attack that it answers, and the sides of any other contest are consecutive.
func (p *Past) withRival(n int) []int {
	rolls := slices.Collect(event.Payloads[*event.Roll](p.Events))
	for i := 1; i < len(rolls); i++ {
		first, second := rolls[i-1], rolls[i]
		if second.Rival == nil || first.Rival == nil && second.Kind != event.KindDefence {
			continue
		}
		sides := []int{first.N, second.N}
		for i++; i < len(rolls) && rolls[i].Opposes == first.N; i++ {
			sides = append(sides, rolls[i].N)
		}
		if slices.Contains(sides, n) {
			return sides
		}
	}
	return []int{n}
}
