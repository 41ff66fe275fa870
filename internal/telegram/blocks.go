package telegram

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/go-telegram/bot/models"

	"cronista/internal/chat"
	"cronista/internal/event"
)

// inputRich puts blocks in the Bot API's terms. They hold no markup, and Telegram is told not to
// look for links, mentions or commands, so typed text stays text.
func inputRich(blocks []chat.Block) models.InputRichMessage {
	return models.InputRichMessage{Blocks: new(uploads).blocks(blocks), SkipEntityDetection: true}
}

// uploads counts the files of one request, to name them.
type uploads int

func (u *uploads) photo(p *chat.Picture) models.InputMediaPhoto {
	*u++
	return models.InputMediaPhoto{Media: fmt.Sprint("attach://picture", *u), HasSpoiler: p.Covered, MediaAttachment: bytes.NewReader(p.Data)}
}

func (u *uploads) blocks(blocks []chat.Block) []models.InputRichBlock {
	all := make([]models.InputRichBlock, len(blocks))
	for i, b := range blocks {
		all[i] = u.block(b)
	}
	return all
}

var headingSizes = map[chat.BlockKind]int{chat.Title: 1, chat.Heading: 2, chat.Subheading: 4}

func (u *uploads) block(b chat.Block) (out models.InputRichBlock) {
	switch text, inside := richText(b.Text), u.blocks(b.Blocks); b.Kind {
	case chat.Title, chat.Heading, chat.Subheading:
		out.Type, out.InputRichBlockSectionHeading = models.RichBlockTypeSectionHeading, &models.InputRichBlockSectionHeading{Text: text, Size: headingSizes[b.Kind]}
	case chat.Footer:
		out.Type, out.InputRichBlockFooter = models.RichBlockTypeFooter, &models.InputRichBlockFooter{Text: text}
	case chat.Divider:
		out.Type, out.InputRichBlockDivider = models.RichBlockTypeDivider, &models.InputRichBlockDivider{}
	case chat.Quotation:
		out.Type, out.InputRichBlockBlockQuotation = models.RichBlockTypeBlockQuotation, &models.InputRichBlockBlockQuotation{Blocks: inside}
	case chat.Collage:
		out.Type, out.InputRichBlockCollage = models.RichBlockTypeCollage, &models.InputRichBlockCollage{Blocks: inside}
	case chat.Fold:
		out.Type, out.InputRichBlockDetails = models.RichBlockTypeDetails, &models.InputRichBlockDetails{Summary: text, Blocks: inside}
	case chat.Photo:
		out.Type, out.InputRichBlockPhoto = models.RichBlockTypePhoto, &models.InputRichBlockPhoto{Photo: u.photo(b.Picture)}
		if len(b.Text) > 0 {
			out.InputRichBlockPhoto.Caption = &models.RichBlockCaption{Text: text}
		}
	default:
		out.Type, out.InputRichBlockParagraph = models.RichBlockTypeParagraph, &models.InputRichBlockParagraph{Text: text}
	}
	return out
}

func richText(text event.Text) models.RichText {
	spans := make([]models.RichText, len(text))
	for i, span := range text {
		spans[i] = richSpan(span)
	}
	if len(spans) == 1 {
		return spans[0]
	}
	return models.RichText{Array: spans}
}

// richSpan wraps a span in each of its styles, from the innermost.
func richSpan(span event.Span) models.RichText {
	t := models.RichText{PlainText: strings.ToValidUTF8(span.Text, "\ufffd")}
	if span.Code {
		t = models.RichText{Type: models.RichTextTypeCode, RichTextCode: &models.RichTextCode{Text: t}}
	}
	if span.Strike {
		t = models.RichText{Type: models.RichTextTypeStrikethrough, RichTextStrikethrough: &models.RichTextStrikethrough{Text: t}}
	}
	if span.Underline {
		t = models.RichText{Type: models.RichTextTypeUnderline, RichTextUnderline: &models.RichTextUnderline{Text: t}}
	}
	if span.Italic {
		t = models.RichText{Type: models.RichTextTypeItalic, RichTextItalic: &models.RichTextItalic{Text: t}}
	}
	if span.Bold {
		t = models.RichText{Type: models.RichTextTypeBold, RichTextBold: &models.RichTextBold{Text: t}}
	}
	if span.URL != "" && linkable(span.URL) {
		t = models.RichText{Type: models.RichTextTypeURL, RichTextURL: &models.RichTextURL{Text: t, URL: span.URL}}
	}
	if span.Spoiler {
		t = models.RichText{Type: models.RichTextTypeSpoiler, RichTextSpoiler: &models.RichTextSpoiler{Text: t}}
	}
	return t
}
