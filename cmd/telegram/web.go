package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"strconv"
	"strings"

	"cronista/internal/access"
	"cronista/internal/web"
)

// webFlags turn on the live chronicle and the desk.
type webFlags struct {
	Listen string `env:"CRONISTA_LISTEN" placeholder:"HOST:PORT" help:"Serve the live chronicle and the GM's desk on this address. Default: no web."`
	URL    string `name:"url" env:"CRONISTA_URL" placeholder:"URL" help:"The address that people reach the web by. Default: http:// and the one above."`
}

// address returns where people reach the web, or "" if it is off.
func (f webFlags) address() (access.Address, error) {
	listen, url := strings.TrimSpace(f.Listen), strings.TrimSpace(f.URL)
	if listen == "" && url != "" {
		return "", errors.New("CRONISTA_URL (--url) is set, but nothing serves it: add CRONISTA_LISTEN (--listen), such as 127.0.0.1:8080")
	}
	if listen == "" {
		return "", nil
	}
	host, port, err := net.SplitHostPort(listen)
	if _, notNumber := strconv.ParseUint(port, 10, 16); err != nil || notNumber != nil {
		return "", fmt.Errorf("CRONISTA_LISTEN (--listen) is %q: give a host and a port, such as 127.0.0.1:8080", listen)
	}
	if host == "" || net.ParseIP(host).IsUnspecified() { // which is no place to send anyone
		host = "127.0.0.1"
	}
	address, err := access.ParseAddress(cmp.Or(url, "http://"+net.JoinHostPort(host, port)))
	if err != nil {
		return "", fmt.Errorf("CRONISTA_URL (--url) is not an address such as https://example.org/cronista: %w", err)
	}
	return address, nil
}

// door is a port that has been taken for the web. The zero door is the web turned off.
type door struct {
	listener net.Listener
	address  access.Address
}

// open takes the port, so that a wrong setting is found before anything else is done.
func (f webFlags) open(ctx context.Context) (door, error) {
	if address, err := f.address(); err != nil || address == "" {
		return door{}, err
	}
	f.Listen = strings.TrimSpace(f.Listen)
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", f.Listen)
	if err != nil {
		return door{}, fmt.Errorf("cannot serve the web; give CRONISTA_LISTEN (--listen) a free port of this machine: %w", err)
	}
	if host, anyPort := strings.CutSuffix(f.Listen, ":0"); anyPort {
		f.Listen = host + ":" + strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
	}
	address, err := f.address()
	return door{listener, address}, err
}

func (d door) isOpen() bool { return d.listener != nil }

func (d door) close() {
	if d.isOpen() {
		_ = d.listener.Close() // the server may have done so
	}
}

// announce logs the address, and what may be wrong with it.
func (d door) announce(log *slog.Logger) {
	if !d.isOpen() {
		return
	}
	log.Info("serving the web", "listen", d.listener.Addr().String(), "url", string(d.address))
	if d.address.Local() {
		log.Warn("the links will open only on this machine; to share them, set CRONISTA_URL (--url): see docs/hosting.md")
	} else if !d.address.Secure() {
		log.Warn("the web is plain HTTP, so whoever is on the network can read a desk's secrets and take its sign-in: see docs/hosting.md")
	}
}

// beside serves the web, if the door is open, for as long as run does. If either fails, both stop.
func (d door) beside(ctx context.Context, config web.Config, run func(context.Context) error) error {
	if !d.isOpen() {
		return run(ctx)
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	served := make(chan error)
	go func() {
		err := web.New(config).Serve(ctx, d.listener)
		stop()
		served <- err
	}()
	err := run(ctx)
	stop()
	return cmp.Or(<-served, err)
}
