package luck

import "cronista/internal/locale"

// Method says, in the sentences of one paragraph, what is counted, what is left out and how far to
// trust a verdict. Where there has been no roll at all, it says only that there is nothing to count.
func (r Report) Method(p locale.Printer) []string {
	switch {
	case len(r.Players) > 0:
		return append(r.sentences(p), p.Text("luck.method.odds"))
	case r.Secret > 0 || r.Manual > 0:
		return append([]string{p.Text("luck.none")}, r.sentences(p)...)
	default:
		return []string{p.Text("luck.none")}
	}
}

func (s Scope) sentences(p locale.Printer) []string {
	all := []string{p.Text("luck.method.table")}
	if s.GM {
		all[0] = p.Text("luck.method.gm")
	}
	if left := s.Secret + s.Manual; left > 0 {
		all = append(all, p.Text("luck.method.left_out", "N", left, "Rolls", s.leftOut(p)))
	}
	if s.SecretCounted > 0 {
		all = append(all, p.Text("luck.method.secret_counted", "N", s.SecretCounted))
	}
	return all
}

func (s Scope) leftOut(p locale.Printer) string {
	var kinds []string
	if s.Secret > 0 {
		kinds = append(kinds, p.Text("luck.method.secret", "N", s.Secret))
	}
	if s.Manual > 0 {
		kinds = append(kinds, p.Text("luck.method.manual", "N", s.Manual))
	}
	return p.List(kinds)
}
