// Package event defines what a campaign stores and who may see it.
//
// These types are the file format. Adding an optional field that old readers can ignore is safe;
// any other change needs a new version of that type, with an upgrade in the table in types.go.
package event

import (
	"iter"
	"time"
)

// Format is the version of the log as a whole, named in every campaign's first event.
const Format = 1

// Type names a payload in a stored body.
type Type string

// ActionID identifies the events that one command appended. It is the sequence number of the first.
type ActionID uint64

// Payload is a pointer to one of this package's event types.
type Payload interface{ Type() Type }

// Header is what every event says about itself.
type Header struct {
	Action ActionID  `json:"action"`
	Time   time.Time `json:"time"`
	Audience
	// By is who acted. It is zero where naming them would give a secret away.
	By User `json:"by,omitzero"`
	// Topic is the forum topic in which the action took place, or 0.
	Topic int `json:"topic,omitempty"`
	// Prior is the record before this one on the trail, or 0: see OnTrail.
	Prior uint64 `json:"prior,omitempty"`
}

// Event is one fact of a campaign.
type Event struct {
	// Seq is the event's place in the log, from 1. It is not part of the body.
	Seq uint64
	Header
	Data Payload
}

// Payloads yields, in order, the data of those events that hold a T.
func Payloads[T Payload](events []Event) iter.Seq[T] {
	return func(yield func(T) bool) {
		for _, e := range events {
			if data, ok := e.Data.(T); ok && !yield(data) {
				return
			}
		}
	}
}

// Has reports whether any of the events holds a T.
func Has[T Payload](events []Event) bool {
	for range Payloads[T](events) {
		return true
	}
	return false
}
