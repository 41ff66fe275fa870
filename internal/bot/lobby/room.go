package lobby

import (
	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/side"
)

// rooms holds every group that the bot has been in.
const rooms = side.Bucket[chat.ID, room]("rooms")

type room struct {
	Campaign event.CampaignID `json:"campaign,omitempty"`
	Standing chat.Standing    `json:"standing,omitempty"`
	// Heard is set once a plain message has arrived, which shows that the bot can read the group.
	Heard bool `json:"heard,omitempty"`
	// ToldDeaf is set once the group has been warned that it cannot, until the bot's standing changes.
	ToldDeaf bool `json:"told_deaf,omitempty"`
	// MovedTo is the group's new id, and then all that the room holds. Under that id, Upgraded is
	// set until the bot leaves.
	MovedTo  chat.ID `json:"moved_to,omitempty"`
	Upgraded bool    `json:"upgraded,omitempty"`
	notices
}

// notices are those that have been given in the period that began with Since.
type notices struct {
	Since     event.ActionID `json:"told_since,omitempty"`
	Anonymous bool           `json:"told_anonymous,omitempty"`
	Forward   bool           `json:"told_forward,omitempty"`
}

// Notice is a reason why a message was not recorded.
type Notice int

// The notices.
const (
	Anonymous Notice = iota
	Forwarded
)

func (l *Lobby) storedRoom(group chat.ID) room {
	if l.latest.group != group {
		l.latest.group = group
		l.latest.room, _ = rooms.Get(l.Shared(), group)
	}
	return l.latest.room
}

func (l *Lobby) storeRoom(group chat.ID, r room) {
	l.latest.group, l.latest.room = group, r
	rooms.Put(l.Shared(), group, r)
}

// find returns a group's present id, and its room.
func (l *Lobby) find(group chat.ID) (chat.ID, room) {
	r := l.storedRoom(group)
	if r.MovedTo != 0 { // a group moves only once
		group = r.MovedTo
		r = l.storedRoom(group)
	}
	return group, r
}

func (l *Lobby) room(group chat.ID) room {
	_, r := l.find(group)
	return r
}

func (l *Lobby) changeRoom(group chat.ID, change func(*room)) {
	group, before := l.find(group)
	after := before
	if change(&after); after != before {
		l.storeRoom(group, after)
	}
}

// CampaignIn returns the campaign that a group plays, or "".
func (l *Lobby) CampaignIn(group chat.ID) event.CampaignID { return l.room(group).Campaign }

// InSession returns the campaigns that have a session open, in groups that the bot is in.
func (l *Lobby) InSession() []event.CampaignID {
	var ids []event.CampaignID
	for _, r := range rooms.All(l.Shared()) {
		if r.Campaign != "" && r.Standing != chat.Absent && l.work.Period(r.Campaign).InSession {
			ids = append(ids, r.Campaign)
		}
	}
	return ids
}

// SetStanding notes the bot's new place in a group.
func (l *Lobby) SetStanding(group chat.ID, standing chat.Standing) {
	l.changeRoom(group, func(r *room) {
		r.Standing, r.Heard, r.ToldDeaf, r.Upgraded = standing, false, false, r.Upgraded && standing != chat.Absent
	})
}

// Upgraded reports a group that the bot seems to join only because it has a new id.
func (l *Lobby) Upgraded(group chat.ID) bool { return l.room(group).Upgraded }

// IsPresent reports whether the bot is in a group, as far as it knows.
func (l *Lobby) IsPresent(group chat.ID) bool { return l.room(group).Standing != chat.Absent }

// Heard notes that the bot can read a group's plain messages.
func (l *Lobby) Heard(group chat.ID) {
	if !l.readsAll {
		l.changeRoom(group, func(r *room) { r.Heard = true })
	}
}

// WarnOfPrivacy reports, once, that privacy mode keeps the bot from reading a group.
func (l *Lobby) WarnOfPrivacy(group chat.ID) (due bool) {
	l.changeRoom(group, func(r *room) {
		due = !l.readsAll && r.Standing != chat.Admin && !r.Heard && !r.ToldDeaf
		r.ToldDeaf = r.ToldDeaf || due
	})
	return due
}

// Warn reports whether to give a group a notice: once, until a session opens or closes.
func (l *Lobby) Warn(group chat.ID, notice Notice) (due bool) {
	l.changeRoom(group, func(r *room) {
		if since := l.work.Period(r.Campaign).Since; r.Since != since {
			r.notices = notices{Since: since}
		}
		told := [...]*bool{Anonymous: &r.Anonymous, Forwarded: &r.Forward}[notice]
		due, *told = !*told, true
	})
	return due
}
