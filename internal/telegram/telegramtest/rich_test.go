package telegramtest

import (
	"bytes"
	"encoding/json"
	"image"
	"image/png"
	"slices"
	"strings"
	"testing"
)

func TestTheLimitsOfARichMessage(t *testing.T) {
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 4, 3))); err != nil {
		t.Fatal(err)
	}
	paragraph := func(text string) params { return params{"type": "paragraph", "text": text} }
	for want, grown := range map[string]func(extra int) []params{
		"TEXT_TOO_LONG": func(extra int) []params { return []params{paragraph(strings.Repeat("ñ", 32768+extra))} },
		"BLOCKS_TOO_MANY": func(extra int) []params {
			return []params{{"type": "blockquote", "blocks": slices.Repeat([]params{paragraph("a")}, 499+extra)}}
		},
		"MEDIA_TOO_MANY": func(extra int) []params {
			return slices.Repeat([]params{{"type": "photo", "photo": params{"type": "photo", "media": "attach://a"}}}, 50+extra)
		},
		"DEPTH_INVALID": func(extra int) []params {
			blocks := []params{paragraph("a")}
			for range 15 + extra {
				blocks = []params{{"type": "blockquote", "blocks": blocks}}
			}
			return blocks
		},
	} {
		for extra, want := range []*refusal{nil, mistake("RICH_MESSAGE_" + want)} {
			body, err := json.Marshal(params{"blocks": grown(extra), "skip_entity_detection": true})
			req := &request{Call: Call{Params: map[string]string{"rich_message": string(body)}}, files: map[string][]byte{"a": picture.Bytes()}}
			if got := req.rich(&Message{}); err != nil || (got == nil) != (want == nil) || got != nil && *got != *want {
				t.Errorf("with %d over the limit, got %v, want %v", extra, got, want)
			}
		}
	}
}
