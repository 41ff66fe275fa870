package telegramtest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"image"
	_ "image/jpeg" // for image.DecodeConfig
	_ "image/png"  // for image.DecodeConfig
	"slices"
	"strings"
	"unicode/utf8"
)

// The limits of a rich message.
const (
	maxRichText   = 32768
	maxRichBlocks = 500
	maxRichDepth  = 16
	maxRichMedia  = 50
)

// Covered stands around what a rich message has in a spoiler, in its Text.
const Covered = "░"

type richBlock struct {
	Type          string
	Text, Summary json.RawMessage
	Size          int
	Blocks        []richBlock
	Photo         *inputPhoto
	Caption       *struct{ Text json.RawMessage }
}

type inputPhoto struct {
	Type, Media, Caption string
	Covered              bool `json:"has_spoiler"`
}

// richReader gathers what a rich message shows. Of the kinds of block, it knows those that the bot uses.
type richReader struct {
	*request
	message       *Message
	words         strings.Builder
	chars, blocks int
}

// rich reads a rich message into m. Its Text gets a line for each block that has words.
func (r *request) rich(m *Message) *refusal {
	var in struct {
		Blocks         []richBlock
		HTML, Markdown string
		Literal        bool `json:"skip_entity_detection"`
	}
	switch refused := r.object("rich_message", &in); {
	case refused != nil:
		return refused
	case len(in.Blocks) == 0 || in.HTML+in.Markdown != "":
		return mistake("the stand-in takes a rich message only as blocks")
	case !in.Literal:
		return mistake("the stand-in would find commands and mentions in typed text")
	}
	m.Photo, m.IsRich = nil, true
	reader := &richReader{request: r, message: m}
	switch refused := reader.read(in.Blocks, 1); {
	case refused != nil:
		return refused
	case reader.chars > maxRichText:
		return mistake("RICH_MESSAGE_TEXT_TOO_LONG")
	case reader.blocks > maxRichBlocks:
		return mistake("RICH_MESSAGE_BLOCKS_TOO_MANY")
	case len(m.Photo) > maxRichMedia:
		return mistake("RICH_MESSAGE_MEDIA_TOO_MANY")
	}
	r.Text = strings.TrimSpace(reader.words.String())
	m.Text = r.Text
	return nil
}

func (r *richReader) read(blocks []richBlock, depth int) *refusal {
	if len(blocks) == 0 {
		return mistake("RICH_MESSAGE_EMPTY")
	}
	for _, b := range blocks {
		r.blocks++
		if refused := cmp.Or(tooDeep(depth), r.block(b, depth+1)); refused != nil {
			return refused
		}
	}
	return nil
}

func tooDeep(depth int) *refusal {
	if depth > maxRichDepth {
		return mistake("RICH_MESSAGE_DEPTH_INVALID")
	}
	return nil
}

func (r *richReader) block(b richBlock, inside int) *refusal {
	switch b.Type {
	case "heading":
		if b.Size < 1 || b.Size > 6 {
			return mistake("invalid heading size")
		}
		return r.line(b.Text, inside)
	case "paragraph", "footer":
		return r.line(b.Text, inside)
	case "divider":
		return nil
	case "details":
		return cmp.Or(r.line(b.Summary, inside), r.read(b.Blocks, inside))
	case "collage":
		if slices.ContainsFunc(b.Blocks, func(held richBlock) bool { return held.Type != "photo" }) {
			return mistake("a collage holds only media")
		}
		return r.read(b.Blocks, inside)
	case "blockquote":
		return r.read(b.Blocks, inside)
	case "photo":
		if refused := r.attached(b.Photo, r.message); refused != nil || b.Caption == nil {
			return refused
		}
		return r.line(b.Caption.Text, inside)
	default:
		return mistake("the stand-in has no such block")
	}
}

func (r *richReader) line(raw json.RawMessage, depth int) *refusal {
	before := r.chars
	if refused := r.text(raw, depth); refused != nil {
		return refused
	}
	if r.words.WriteString("\n"); r.chars == before {
		return mistake("a block has no text")
	}
	return nil
}

var richStyles = strings.Fields("bold italic underline strikethrough spoiler code url")

// text reads a string, a list of texts, or a style around a text.
func (r *richReader) text(raw json.RawMessage, depth int) *refusal {
	var plain string
	var list []json.RawMessage
	var styled struct {
		Type, URL string
		Text      json.RawMessage
	}
	switch {
	case json.Unmarshal(raw, &plain) == nil:
		r.chars += utf8.RuneCountInString(plain)
		r.words.WriteString(plain)
		return nil
	case json.Unmarshal(raw, &list) == nil:
		for _, item := range list {
			if refused := r.text(item, depth); refused != nil {
				return refused
			}
		}
		return nil
	case json.Unmarshal(raw, &styled) != nil || !slices.Contains(richStyles, styled.Type):
		return mistake("can't parse rich text")
	case styled.Type == "url" && !strings.Contains(styled.URL, "://"):
		return mistake("wrong URL in rich text")
	case styled.Type == "spoiler":
		r.words.WriteString(Covered)
		defer r.words.WriteString(Covered)
	case styled.Type == "url":
		r.message.Entities = append(r.message.Entities, Entity{Type: "text_link", URL: styled.URL})
	}
	return cmp.Or(tooDeep(depth), r.text(styled.Text, depth+1))
}

// attached adds to m the upload that a photo names.
func (r *request) attached(photo *inputPhoto, m *Message) *refusal {
	if photo == nil || photo.Type != "photo" {
		return mistake("can't parse InputMedia")
	}
	return addPhoto(r.files[strings.TrimPrefix(photo.Media, "attach://")], photo.Covered, m)
}

func addPhoto(data []byte, covered bool, m *Message) *refusal {
	size, _, err := image.DecodeConfig(bytes.NewReader(data))
	switch long, short := max(size.Width, size.Height), min(size.Width, size.Height); {
	case err != nil:
		return mistake("IMAGE_PROCESS_FAILED")
	case len(data) > 10<<20:
		return mistake("PHOTO_SAVE_FILE_INVALID")
	case long+short > 10_000 || long > 20*short:
		return mistake("PHOTO_INVALID_DIMENSIONS")
	}
	m.Photo, m.IsCovered = append(m.Photo, File{Size: len(data), Width: size.Width, Height: size.Height}), m.IsCovered || covered
	return nil
}

// photo reads what sendPhoto or editMessageMedia gives a message.
func (r *request) photo(m *Message) (refused *refusal) {
	m.Text, m.Photo, m.IsRich, m.IsCovered = "", nil, false, false
	media := inputPhoto{Type: "photo", Media: "photo", Caption: r.Params["caption"], Covered: r.Params["has_spoiler"] == "true"}
	if refused := r.object("media", &media); refused != nil {
		return refused
	}
	r.Text, refused = visible(media.Caption, "", 1024)
	m.Caption = r.Text
	return cmp.Or(refused, r.attached(&media, m))
}
