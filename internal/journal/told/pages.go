package told

import "time"

// Sizes are in bytes of prose, of which a reader gets through about a thousand a minute.
const (
	// fullPage is the size from which the next scene starts a new page.
	fullPage = 50_000
	// A game played by post turns the page sooner: after a week, once it has shortPage.
	shortPage, week = 4_000, 7 * 24 * time.Hour
	// A scene that goes on is cut from longPage, at a pause in play, and from longestPage at any post.
	longPage, longestPage, pause = 75_000, 100_000, 6 * time.Hour
	// What is no prose counts for so much.
	lineSize, pictureSize = 60, 1_000
)

// paginate shares scenes out among pages. It looks only backwards, so a page stays as it is while
// the session grows.
func paginate(scenes []*scene) [][]*scene {
	pages := [][]*scene{nil}
	var size int
	var began, last time.Time
	turn := func() { pages, size = append(pages, nil), 0 }
	put := func(s *scene) { pages[len(pages)-1] = append(pages[len(pages)-1], s) }
	for _, s := range scenes {
		if len(s.items) > 0 && !s.Aftermath && (size >= fullPage || size >= shortPage && s.items[0].Time.Sub(began) >= week) {
			turn()
		}
		part, from := &scene{Scene: s.Scene}, 0
		for i, next := range s.items {
			if i > 0 && next.startsPage(size, last) {
				part.items = s.items[from:i]
				put(part)
				turn()
				part, from = &scene{Scene: s.Scene}, i
				part.Continued = true
			}
			if size == 0 {
				began = next.Time
			}
			size, last = size+next.size(), next.Time
		}
		part.items = s.items[from:]
		put(part)
	}
	return pages
}

// startsPage reports whether a page of some size is cut before an item, in the middle of a scene.
// Unless the page has grown far too long, that is at a post outside any fight.
func (it *item) startsPage(size int, previous time.Time) bool {
	if it.post() == nil || it.fight != nil {
		return size >= 2*longestPage
	}
	return size >= longestPage || size >= longPage && it.Time.Sub(previous) >= pause
}

func (it *item) size() int {
	size := lineSize
	if post := it.post(); post != nil {
		for _, part := range post.Parts {
			size += pictureSize * len(part.Pictures)
			for _, span := range part.Text {
				size += len(span.Text)
			}
		}
	}
	return size
}

func breaksOf(pages [][]*scene) Breaks {
	if len(pages) == 1 {
		return nil
	}
	places := map[Place]int{}
	for n, page := range pages {
		for _, s := range page {
			if s.Title != "" && !s.Continued {
				places[s.Place] = n
			}
			for _, next := range s.items {
				if roll, ok := next.line.(*Roll); ok {
					places[roll.Place()] = n
				} else if post := next.post(); post != nil {
					for _, part := range post.Parts {
						places[part.Place] = n
					}
				} else {
					places[Place{Seq: next.Seq}] = n
				}
			}
		}
	}
	return newBreaks(places)
}

func (t *Teller) composePage(scenes []*scene) *Page {
	page := &Page{}
	for _, s := range scenes {
		if page.Start.IsZero() && len(s.items) > 0 {
			page.Start = s.items[0].Time
		}
		s.Blocks = t.compose(s.items)
		page.Scenes = append(page.Scenes, &s.Scene)
	}
	return page
}

// compose groups a scene's items, keeping their order.
func (t *Teller) compose(items []*item) []Block {
	var blocks []Block
	for len(items) > 0 {
		first, n := items[0], 1
		switch {
		case first.fight != nil:
			n = run(items, func(next *item) bool { return next.fight == first.fight })
			blocks = append(blocks, t.composeFight(items[:n]))
		case first.line != nil:
			n = run(items, func(next *item) bool { return next.fight == nil && next.line != nil })
			blocks = append(blocks, &Dice{lines(items[:n])})
		default:
			blocks = appendBlock(blocks, first.block)
		}
		items = items[n:]
	}
	return blocks
}

// run counts the leading items that pass a test.
func run(items []*item, test func(*item) bool) int {
	n := 0
	for n < len(items) && test(items[n]) {
		n++
	}
	return n
}

func lines(items []*item) []Line {
	all := make([]Line, len(items))
	for i, next := range items {
		all[i] = next.line
	}
	return all
}

// appendBlock marks a post that goes on from the block before it.
func appendBlock(blocks []Block, next Block) []Block {
	if post, ok := next.(*Post); ok && len(blocks) > 0 {
		previous, _ := blocks[len(blocks)-1].(*Post)
		post.Continues = previous != nil && previous.plainSpeech() && post.plainSpeech() && post.Answers == nil &&
			previous.Name == post.Name && previous.Voice == post.Voice
	}
	return append(blocks, next)
}
