package campaign

import (
	"cronista/internal/event"
	"cronista/internal/msg"
)

// withdrawnSession is what the state held of a session when it was taken back.
type withdrawnSession struct {
	title  string
	open   bool
	scenes map[int]string
}

// WithdrawSession takes back the latest session, open or not. Its rolls, its posts and what it changed
// on the sheets all stay.
func (a *Action) WithdrawSession() error {
	if err := a.requireGM(); err != nil {
		return err
	}
	if a.state.Session == 0 {
		return msg.Refuse("mend.no_sessions")
	}
	a.emit(event.ToTable(), &event.Withdraw{N: a.state.Session})
	return nil
}

// RestoreSession brings back session n, if it is the last one taken back and none has opened since.
func (a *Action) RestoreSession(n int) error {
	if err := a.requireGM(); err != nil {
		return err
	}
	if a.state.withdrawn == nil || n != a.state.Session+1 {
		return msg.Refuse("mend.session_gone", "N", n)
	}
	a.emit(event.ToTable(), &event.Withdraw{N: n, Restored: true, Open: a.state.withdrawn.open})
	return nil
}

func (s *State) applyWithdraw(data *event.Withdraw) {
	switch was := s.withdrawn; {
	case data.Restored && was != nil && data.N == s.Session+1:
		s.Session, s.SessionTitle, s.Open, s.Scenes, s.withdrawn = data.N, was.title, was.open, was.scenes, nil
	case !data.Restored && data.N == s.Session && s.Session > 0:
		s.withdrawn = &withdrawnSession{s.SessionTitle, s.Open, s.Scenes}
		s.Session, s.SessionTitle, s.Open, s.Scenes = data.N-1, "", false, nil
	}
}
