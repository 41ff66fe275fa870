// Package access keeps who may reach a campaign over the web: its readers' link, and its GMs' tickets
// and sign-ins. All of it is stored beside the campaign, is erased with it, and goes in no export.
package access

import (
	"crypto/rand"
	"errors"
	"net"
	"net/url"
	"regexp"
	"strings"

	"cronista/internal/event"
)

// Secret is 130 random bits, as letters and digits. It must never be logged.
type Secret string

func newSecret() Secret { return Secret(strings.ToLower(rand.Text())) }

// Address is where people reach the web, with no final slash: "https://example.org/cronista".
type Address string

var plainPath = regexp.MustCompile(`^(/[\w~-][\w.~-]*)*$`)

// ParseAddress checks what a host typed.
func ParseAddress(typed string) (Address, error) {
	u, err := url.Parse(strings.TrimRight(strings.TrimSpace(typed), "/"))
	switch {
	case err != nil, u.Scheme != "http" && u.Scheme != "https", u.Hostname() == "":
		return "", errors.New("it must start with http:// or https:// and a host")
	case u.User != nil, u.RawQuery != "", u.ForceQuery, u.Fragment != "", !plainPath.MatchString(u.EscapedPath()):
		return "", errors.New("after the host it may have only a plain path")
	}
	return Address(u.Scheme + "://" + strings.ToLower(u.Host) + u.Path), nil
}

// Split returns the scheme with the host, and the path, which is empty or starts with a slash.
func (a Address) Split() (origin, path string) {
	scheme, rest, _ := strings.Cut(string(a), "://")
	host, _, _ := strings.Cut(rest, "/")
	return scheme + "://" + host, rest[len(host):]
}

// Secure reports whether it is reached by HTTPS.
func (a Address) Secure() bool { return strings.HasPrefix(string(a), "https:") }

// Local reports whether it leads each machine to itself.
func (a Address) Local() bool {
	u, err := url.Parse(string(a))
	return err == nil && (u.Hostname() == "localhost" || net.ParseIP(u.Hostname()).IsLoopback())
}

// Ping returns an address that answers Pong to anyone, to show that the web is there.
func (a Address) Ping() string { return string(a) + "/read/ping" }

// Pong is the whole answer to a Ping.
const Pong = "cronista\n"

// Chronicle returns the readers' link to a campaign.
func (a Address) Chronicle(id event.CampaignID, link Secret) string {
	return string(a) + "/read/" + string(id) + "/" + string(link) + "/"
}

// Entrance returns the link with which a GM signs in to a campaign's desk.
func (a Address) Entrance(id event.CampaignID, ticket Secret) string {
	return string(a) + "/desk/" + string(id) + "/enter?ticket=" + string(ticket)
}
