package desk

import (
	"html/template"
	"io/fs"
	"strconv"

	"cronista/internal/bot/edits"
	"cronista/internal/event"
	"cronista/internal/journal/told"
)

// proof is a page of a session, as the desk shows it.
type proof struct {
	*told.Session
	// TitlePart and SummaryPart are empty for the prologue, which has neither.
	TitlePart, SummaryPart string
	Dateline               string
	Scenes                 []proofScene
	SummaryHTML            template.HTML
	// Chatter has the posts of this page that look like it, and are not cut.
	Chatter []*postMark
	// Moving is the post that the GM is finding a place for, or nil.
	Moving         *postMark
	Last           bool
	Previous, Next *link

	// rewordings has the actions that have reworded the posts laid out so far.
	rewordings map[event.ActionID]bool
}

type link struct{ Label, To string }

type proofScene struct {
	*told.Scene
	Part   string
	Pieces []piece
}

// piece is a block as the chronicle sets it, with what the desk adds. A fight has pieces of its own.
type piece struct {
	HTML template.HTML
	Post *postMark
	// Roll is the first of a run of dice, or 0.
	Roll   int
	Fight  *told.Fight
	Pieces []piece
	// Before and After are where the post that is being moved can go.
	Before, After *spot
}

// postMark is what the margin knows of a post.
type postMark struct {
	// Action is that of its words.
	Action              event.ActionID
	Seq                 uint64
	Line                string
	Cut, Chatter, Cover bool
}

// lineLength is how much of a post stands for it in a list.
const lineLength = 70

func (r *request) mark(p *told.Post) *postMark {
	part := worded(p)
	m := &postMark{
		Action: part.Action, Seq: part.Place.Seq, Cut: p.Retracted,
		Line:    edits.Line(r.p, edits.Part{Post: part.Post, Text: part.Text}, 0, lineLength),
		Chatter: !p.Retracted && !p.Highlighted && edits.LooksLikeChatter(part.Post),
	}
	m.Cover = placed{post: p}.is(r.log.Cover())
	return m
}

// proof answers with a page of a session or, given "at", with the one that has that piece.
func (r *request) proof(at leaf) error {
	s, l, err := r.Story.Session(at.Session)
	if err != nil {
		return err
	}
	all := outlineOf(s)
	r.log, at.Page = l, min(at.Page, len(s.Pages)-1) // a change may have left it with fewer
	if wanted, found := all.find(r.form.action("at")); found {
		at.Page = wanted.page
	}
	pr := &proof{Session: s, Last: at.Page == len(s.Pages)-1, rewordings: map[event.ActionID]bool{}}
	if s.N > 0 {
		pr.TitlePart, pr.SummaryPart = partName(edits.Ref{Action: s.Opened, Of: event.TypeSession}), partName(edits.Ref{Action: s.Opened, Of: event.TypeSessionEnd})
		pr.Dateline = told.Days(r.p, l.Zone(), s.Session)
	}
	if moving, found := all.find(r.form.action("moving")); found && moving.post != nil {
		pr.Moving = r.mark(moving.post)
	}
	for _, scene := range s.Pages[at.Page].Scenes {
		pieces, err := r.pieces(pr, scene.Blocks)
		if err != nil {
			return err
		}
		pr.Scenes = append(pr.Scenes, proofScene{scene, partName(edits.Ref{Action: scene.Action, Of: event.TypeScene}), pieces})
	}
	if pr.SummaryHTML, err = r.prose(s.Summary); err != nil {
		return err
	}
	pr.Previous, pr.Next = r.turn(pr, at, -1), r.turn(pr, at, 1)
	return r.render(page{template: "proof", title: event.Masked(told.Heading(r.p, s.Session)), here: at.String(), body: pr})
}

func (r *request) pieces(pr *proof, blocks []told.Block) ([]piece, error) {
	set, err := r.Story.Typeset(pr.Session, blocks)
	if err != nil {
		return nil, err
	}
	pieces := make([]piece, len(blocks))
	var last *piece
	for i, block := range blocks {
		p := &pieces[i]
		p.HTML = set[i]
		switch b := block.(type) {
		case *told.Post:
			if r.absorbed(pr, b) {
				p.HTML = ""
				continue
			}
			if p.Post = r.mark(b); p.Post.Chatter {
				pr.Chatter = append(pr.Chatter, p.Post)
			}
			if pr.Moving != nil && !b.Retracted && p.Post.Action != pr.Moving.Action {
				if last != nil {
					last.After = nil
				}
				p.Before, p.After, last = before(b), after(b), p
			}
		case *told.Fight:
			if p.Pieces, err = r.pieces(pr, b.Blocks); err != nil {
				return nil, err
			}
			p.Fight = b
		default:
			if rolls := rollsOf(block); rolls != nil {
				p.Roll = rolls[0].N
			}
		}
	}
	return pieces, nil
}

// absorbed reports a post that was cut by joining it to an earlier one. Shown as cut, it would be there twice.
func (r *request) absorbed(pr *proof, p *told.Post) bool {
	for _, revision := range r.log.Revisions(worded(p).Action) {
		switch t := revision.Data.Type(); {
		case revision.Revert != nil:
		case t == event.TypeEdit:
			pr.rewordings[revision.Action] = true
		case t == event.TypeRetract && pr.rewordings[revision.Action]:
			return true
		}
	}
	return false
}

// turn returns the link to the page before (-1) or after (1), or nil. A post is moved only within its session.
func (r *request) turn(pr *proof, at leaf, way int) *link {
	if at.Page += way; at.Page >= 0 && at.Page < len(pr.Pages) {
		to := at.String()
		if pr.Moving != nil {
			to += "?moving=" + strconv.Itoa(int(pr.Moving.Action))
		}
		return &link{r.p.Text("chronicle.part", "Number", at.Page+1, "All", len(pr.Pages)), to}
	}
	if s, exists := r.log.Session(at.Session + way); exists && pr.Moving == nil {
		return &link{event.Masked(told.Heading(r.p, s)), leaf{Session: s.N}.String()}
	}
	return nil
}

// origin returns the session of the story page that a slip was opened from.
func (r *request) origin() (*told.Session, error) {
	at, isStory := parseLeaf(r.form.from().Path)
	if !isStory {
		return nil, fs.ErrNotExist
	}
	s, _, err := r.Story.Session(at.Session)
	return s, err
}
