package command

import (
	"cronista/internal/chat"
	"cronista/internal/event"
)

// Paged is one page of a list.
type Paged[T any] struct {
	Items []T
	// Page counts from 1, and Before is how many items come before its first.
	Page, Pages, Before int
}

// PageOf cuts a list into pages of a size, and returns the one nearest to a number.
func PageOf[T any](all []T, size, page int) Paged[T] {
	pages := max((len(all)+size-1)/size, 1)
	page = min(max(page, 1), pages)
	from := (page - 1) * size
	return Paged[T]{all[from:min(from+size, len(all))], page, pages, from}
}

// Turns returns the buttons for the pages on either side.
func (p Paged[T]) Turns(c *Context, call func(page int) Call) (choices []Choice) {
	if p.Page > 1 {
		choices = append(choices, c.Choice("button.previous_page", call(p.Page-1)))
	}
	if p.Page < p.Pages {
		choices = append(choices, c.Choice("button.next_page", call(p.Page+1)))
	}
	return choices
}

// Turn answers with a page of a list: in place of the one whose button asked for it, if one did.
func (c *Context) Turn(turned bool, text event.Text, buttons chat.Keyboard) {
	if c.Chat.Private {
		text = c.Signed(c.From.ID, text)
	}
	if turned && c.MayRewrite() {
		c.Rewrite(text, buttons)
	} else {
		c.Reply(text, buttons)
	}
}
