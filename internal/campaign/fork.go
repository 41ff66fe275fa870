package campaign

import (
	"maps"
	"slices"
)

// Fork returns a copy that can take more events and leave s as it is. Nothing in it can be undone, so
// it is for a replay and not for play.
func (s *State) Fork() State {
	fork := *s
	fork.GMs, fork.Barred, fork.Characters = slices.Clone(s.GMs), slices.Clone(s.Barred), slices.Clone(s.Characters)
	fork.Shown, fork.Scenes = maps.Clone(s.Shown), maps.Clone(s.Scenes)
	fork.Entries = slices.Clone(s.Entries)
	fork.history = history{}
	if was := s.withdrawn; was != nil {
		fork.withdrawn = &withdrawnSession{was.title, was.open, maps.Clone(was.scenes)}
	}
	return fork
}
