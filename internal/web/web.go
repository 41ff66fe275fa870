// Package web serves each campaign's live chronicle to those who have its link, and its desk to its GMs.
//
//	/read/CAMPAIGN/LINK/…     the players' site
//	/desk/CAMPAIGN/enter      where a ticket is exchanged for a cookie
//	/desk/CAMPAIGN/players/…  the players' site again, for a GM
//	/desk/CAMPAIGN/…          package desk, laid over the GM's site
//
// Every address that it writes is relative, so it works under any path. It logs no address and no cookie.
package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"path"
	"runtime"
	"strings"
	"time"

	"golang.org/x/net/netutil"
	"golang.org/x/time/rate"

	"cronista/internal/access"
	"cronista/internal/bot"
	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/relay"
	"cronista/internal/side"
	"cronista/internal/web/notice"
)

// The limits on every client.
const (
	mostConnections = 1024
	mostHeaderBytes = 16 << 10
	mostBodyBytes   = 256 << 10
	headerPatience  = 5 * time.Second
	// patience is for a request's body, for an answer that is no large file, and for an idle connection.
	patience = 30 * time.Second
)

// Config is what a Server works with.
type Config struct {
	Store *eventlog.DB
	Bot   *bot.Bot
	// Submit is that of the relay that runs the Bot.
	Submit func(context.Context, relay.Work) error
	// Now is the clock by which tickets and sign-ins end. The default is time.Now.
	Now func() time.Time
	Log *slog.Logger
}

// Server is an http.Handler, at the Bot's Web address.
type Server struct {
	Config
	prefix  string
	routes  *http.ServeMux
	origins *http.CrossOriginProtection
	tables  tables
	// turns are for the requests being answered, and heavy for the download or search being made.
	turns, heavy slots
	// refusals are given at once up to this rate, and slowly beyond it.
	refusals *rate.Limiter
}

// New returns a server that has read nothing yet.
func New(c Config) *Server {
	if c.Now == nil {
		c.Now = time.Now
	}
	c.Log = cmp.Or(c.Log, slog.New(slog.DiscardHandler))
	s := &Server{
		Config: c, routes: http.NewServeMux(), origins: http.NewCrossOriginProtection(), tables: tables{store: c.Store, byID: map[event.CampaignID]*table{}},
		turns: make(slots, max(runtime.GOMAXPROCS(0)/2, 1)), heavy: make(slots, 1), refusals: rate.NewLimiter(20, 200),
	}
	var origin string
	origin, s.prefix = c.Bot.Web.Split()
	_ = s.origins.AddTrustedOrigin(origin) // for a proxy that changes the Host. An Address is well formed
	s.routes.HandleFunc("GET /read/ping", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, access.Pong) })
	s.routes.HandleFunc("GET /read/{campaign}/{link}", s.read)
	s.routes.HandleFunc("GET /read/{campaign}/{link}/{file...}", s.read)
	s.routes.HandleFunc("GET /desk/{campaign}/enter", s.greet)
	s.routes.HandleFunc("POST /desk/{campaign}/enter", s.signIn)
	s.routes.HandleFunc("POST /desk/{campaign}/leave", s.signOut)
	s.routes.HandleFunc("/desk/{campaign}/{file...}", s.desk)
	s.routes.HandleFunc("/desk/{campaign}", s.notFound)
	s.routes.HandleFunc("/", s.notFound)
	return s
}

// Serve answers on a listener until ctx ends, and closes it.
func (s *Server) Serve(ctx context.Context, l net.Listener) error {
	server := &http.Server{
		Handler: s, MaxHeaderBytes: mostHeaderBytes,
		ReadHeaderTimeout: headerPatience, ReadTimeout: patience, WriteTimeout: patience, IdleTimeout: patience,
		BaseContext: func(net.Listener) context.Context { return ctx },
		ErrorLog:    slog.NewLogLogger(s.Log.Handler(), slog.LevelWarn),
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(netutil.LimitListener(l, mostConnections)) }()
	go s.tables.sweep(ctx)
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	_ = server.Shutdown(grace) // Close cuts whatever has not ended
	return server.Close()
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	h := w.Header()
	h.Set("Referrer-Policy", "no-referrer")
	h.Set("X-Robots-Tag", "noindex, nofollow")
	h.Set("X-Content-Type-Options", "nosniff")
	// A proxy may pass its prefix on, or take it off.
	if rest, found := strings.CutPrefix(r.URL.Path, s.prefix); found && (strings.HasPrefix(rest, "/read/") || strings.HasPrefix(rest, "/desk/")) {
		r.URL.Path, r.URL.RawPath = rest, ""
	}
	switch {
	case path.Clean(r.URL.Path) != strings.TrimSuffix(r.URL.Path, "/"): // the router would redirect, and lose the prefix
		s.notFound(w, r)
	case s.origins.Check(r) != nil:
		s.refuse(w, r, http.StatusForbidden, "web.cross_origin")
	case r.Method != http.MethodPost || s.readForm(w, r):
		s.routes.ServeHTTP(w, r)
	}
}

// readForm reads the whole of a request's body, before anything is held for it. If it cannot, it answers.
func (s *Server) readForm(w http.ResponseWriter, r *http.Request) bool {
	r.Body = http.MaxBytesReader(w, r.Body, mostBodyBytes)
	err := r.ParseForm()
	if _, large := errors.AsType[*http.MaxBytesError](err); large || r.ContentLength > mostBodyBytes {
		s.refuse(w, r, http.StatusRequestEntityTooLarge, "web.too_large")
		return false
	}
	if err != nil {
		s.refuse(w, r, http.StatusBadRequest, "web.bad_request")
	}
	return err == nil
}

// look reads what is kept beside the campaign that a request names, and reports whether a test holds of it.
func (s *Server) look(r *http.Request, test func(side.Scope) bool) (holds bool) {
	id := campaignOf(r)
	if eventlog.ID(id).Check() != nil {
		return false
	}
	err := s.Store.View(func(tx *eventlog.Tx) error {
		holds = test(side.Open(tx).Of(id))
		return nil
	})
	return holds && err == nil
}

func campaignOf(r *http.Request) event.CampaignID { return event.CampaignID(r.PathValue("campaign")) }

// read serves the players' site to whoever has its link.
func (s *Server) read(w http.ResponseWriter, r *http.Request) {
	link := access.Secret(r.PathValue("link"))
	if !s.look(r, func(campaign side.Scope) bool { return access.IsLink(campaign, link) }) {
		s.notFound(w, r)
		return
	}
	if r.PathValue("file") == "" && !strings.HasSuffix(r.URL.Path, "/") {
		notice.Redirect(w, string(link)+"/")
		return
	}
	t := s.tables.of(campaignOf(r))
	s.through(t.readers, w, r, func() {
		s.serveFile(w, r, t.players, r.PathValue("file"), s.Bot.Web.Chronicle(campaignOf(r), link))
	})
}
