package epub

import (
	"fmt"
	"net/url"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"cronista/internal/event"
	"cronista/internal/locale"

	"golang.org/x/net/idna"
)

// markup is XHTML. Text becomes markup only through escape.
type markup string

var entities = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;")

// escape returns text as markup, fit for an attribute too. What XML cannot hold becomes U+FFFD.
func escape(text string) markup {
	return markup(entities.Replace(strings.Map(func(r rune) rune {
		switch {
		case r == '\t', r == '\n', r == '\r':
			return ' '
		case unicode.IsControl(r), r == 0xfffe, r == 0xffff:
			return utf8.RuneError
		default:
			return r
		}
	}, text)))
}

// element wraps markup in a tag, with a class unless that is empty. Nothing is wrapped in nothing.
func element(tag, class markup, inner markup) markup {
	switch {
	case inner == "":
		return ""
	case class == "":
		return "<" + tag + ">" + inner + "</" + tag + ">"
	default:
		return "<" + tag + ` class="` + class + `">` + inner + "</" + tag + ">"
	}
}

func link(label markup, href string) markup {
	if href == "" {
		return label
	}
	return `<a href="` + escape(href) + `">` + label + "</a>"
}

// join puts a separator between the parts that are not empty.
func join(separator markup, parts ...markup) markup {
	var out strings.Builder
	for _, part := range parts {
		if part != "" && out.Len() > 0 {
			out.WriteString(string(separator))
		}
		out.WriteString(string(part))
	}
	return markup(out.String())
}

// withoutIcon drops the emoji that opens one of the catalogue's labels, which electronic ink shows as a box.
func withoutIcon(label string) string {
	return strings.TrimLeftFunc(label, func(r rune) bool { return !unicode.IsLetter(r) })
}

// verdictIcons drops those of a fight's summary, for the same reason.
var verdictIcons = strings.NewReplacer(locale.Icon(event.Critical)+" ", "", locale.Icon(event.DoubleCritical)+" ", "", locale.Icon(event.Fumble)+" ", "")

var (
	hostName = regexp.MustCompile(`(?i)^(([a-z0-9]([a-z0-9-]*[a-z0-9])?\.)*[a-z]([a-z0-9-]*[a-z0-9])?|(1?\d?\d|2[0-4]\d|25[0-5])(\.(1?\d?\d|2[0-4]\d|25[0-5])){3})$`)
	mailbox  = regexp.MustCompile(`^[\w.+-]+@[\w.-]+$`)
	// unsafeInURL matches what RFC 3986 does not allow after the host, and any "%".
	unsafeInURL = regexp.MustCompile(`%[0-9A-Fa-f]{2}|[^\w.~!$&'()*+,;=:@/?-]`)
)

// address returns a typed link as a well-formed web or mail address, or "" if it is neither.
// One malformed link makes a whole book invalid.
func address(typed string) string {
	u, err := url.Parse(typed)
	switch {
	case err != nil:
		return ""
	case u.Scheme == "mailto" && mailbox.MatchString(u.Opaque):
		return "mailto:" + u.Opaque
	case u.Scheme != "http" && u.Scheme != "https":
		return ""
	}
	host, err := idna.Lookup.ToASCII(u.Hostname())
	if err != nil || !hostName.MatchString(host) {
		return ""
	}
	part := func(prefix, text string) string {
		if text == "" {
			return ""
		}
		return prefix + unsafeInURL.ReplaceAllStringFunc(text, percentEncode)
	}
	return u.Scheme + "://" + host + part(":", u.Port()) + part("", u.EscapedPath()) + part("?", u.RawQuery) + part("#", u.EscapedFragment())
}

// percentEncode leaves alone what is encoded already.
func percentEncode(match string) string {
	if len(match) > 1 && match[0] == '%' {
		return match
	}
	var out strings.Builder
	for _, c := range []byte(match) {
		fmt.Fprintf(&out, "%%%02X", c)
	}
	return out.String()
}
