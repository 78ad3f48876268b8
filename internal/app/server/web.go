package server

import (
	"fmt"

	"github.com/contesthall/contesthall/internal/app/web"
)

// openWeb does nothing unless the page is configured.
func (s *Server) openWeb() error {
	address := s.started.Config.Web.Listen
	if address == "" {
		return nil
	}
	if s.options.Demo && !isLoopback(address) {
		return fmt.Errorf("--demo stays on this machine, so the web page cannot listen on %s; "+
			"set web.listen to 127.0.0.1:8080", address)
	}
	site, err := web.New(web.Options{
		Store: s.store, Writes: s.queue.Status, Live: s.venue.Live, Meter: s.meter, Content: s.venue.Content,
		Library: s.loader.Library(), DrawDaily: s.venue.DrawDaily, Log: s.log,
	})
	if err != nil {
		return err
	}
	listener := s.options.WebListener
	if listener == nil {
		if listener, err = listenTCP(address, "web.listen"); err != nil {
			return err
		}
	}
	s.onClose(site.Serve(listener))
	s.log.Info("serving the web page", "url", "http://"+listener.Addr().String())
	return nil
}
