package testclient

import (
	"bufio"
	"crypto/aes"
	"crypto/cipher"
	"crypto/hmac"
	"crypto/rand"
	"crypto/rsa"
	"crypto/sha256"
	"crypto/x509"
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/Tnze/go-mc/net/CFB8"
)

func TestRefusalCarriesTheServersReason(t *testing.T) {
	refused := func(s *script, want string) {
		var refusal *Refusal
		if err := <-s.joined; !errors.As(err, &refusal) || refusal.Reason != want {
			s.Errorf("got %v, want a refusal saying %q", err, want)
		}
	}
	onEveryVersion(t, func(s *script) {
		reason := `{"text":"Server ","bold":true,"extra":["is ",{"text":"full","color":"red"}]}`
		s.put("login_disconnect", fields{}.str(reason))
		refused(s, "Server is full")
	})
	onEveryVersion(t, func(s *script) {
		s.finishLogin()
		s.put("disconnect", plain("Too new"))
		refused(s, "Too new")
	})
}

func TestKickIsNoFault(t *testing.T) {
	onEveryVersion(t, func(s *script) {
		s.configure()
		s.put("login", s.loginPacket(ownID, true))
		s.put("disconnect", plain("Bye"))
		s.Close()
		reason, ended := s.Disconnected()
		same(s, ended && reason == "Bye" && s.Err() == nil, true)
		s.faults(s.AwaitWorld(), `disconnected while waiting: "Bye"`)
	})
}

func TestOnFaultIsCalledWithTheFault(t *testing.T) {
	var heard error
	onVersions(t, []int{v777}, Options{OnFault: func(err error) { heard = err }}, func(s *script) {
		s.play()
		s.put("explode", nil)
		s.faults(heard, "explode")
	})
}

func TestUnknownProtocolIsRefused(t *testing.T) {
	conn, _ := Pipe(Link{})
	if _, err := Join(conn, Options{Protocol: 766}); err == nil || !strings.Contains(err.Error(), "766 is not one of") {
		t.Errorf("got %v", err)
	}
}

func TestServerHashIsSigned(t *testing.T) {
	same(t, serverHash([]byte("Notch")), "4ed1f46bbe04bc756bcb17c0c7ce3e4632f06a48")
	same(t, serverHash([]byte("jeb_")), "-7c9d5b0044c130109a5d7b5fb5c317c02b4e28c1")
	same(t, serverHash([]byte("simon")), "88e16a1019277b15d58faf0541e11910eb756f6")
}

func TestLoginWorksWithEncryptionAndCompression(t *testing.T) {
	key, err := rsa.GenerateKey(rand.Reader, 1024)
	same(t, err, nil)
	der, _ := x509.MarshalPKIXPublicKey(&key.PublicKey)
	request := fields{}.str("").blob(der).str("token").boolean(true)
	var told string
	options := Options{Authenticate: func(hash string) error { told = hash; return nil }}
	onVersions(t, Protocols(), options, func(s *script) {
		s.put("hello", request)
		reply := s.expect("key")
		open := func() []byte {
			opened, _ := key.Decrypt(nil, reply.blob(), nil)
			return opened
		}
		secret := open()
		same(s, string(open()), "token")
		same(s, told, serverHash(slices.Concat(secret, der)))
		block, _ := aes.NewCipher(secret)
		s.out = cipher.StreamWriter{S: CFB8.NewCFB8Encrypt(block, secret), W: s.conn}
		s.in.source = bufio.NewReader(cipher.StreamReader{S: CFB8.NewCFB8Decrypt(block, secret), R: s.conn})
		s.put("login_compression", fields{}.varInt(200))
		s.threshold = 200
		s.play()
		s.Say(strings.Repeat("a", 250))
		same(s, len(s.expect("chat").str(256)), 250)
	})
	onVersions(t, []int{v777}, Options{Velocity: &Forwarding{}}, func(s *script) {
		s.put("hello", request)
		s.faults(<-s.joined, "Velocity fails")
	})
}

func TestVelocitySignsWhatItForwards(t *testing.T) {
	proxy := &Forwarding{Secret: "s3cret", Address: "192.0.2.7", Properties: []Property{{"textures", "skin", "signed"}}}
	onVersions(t, []int{v767, v777}, Options{Name: "Ada", UUID: [16]byte(unique(9)), Velocity: proxy}, func(s *script) {
		s.put("custom_query", fields{4}.str("other:channel"))
		same(s, s.expect("custom_query_answer").rest(), []byte{4, 0})
		s.put("custom_query", fields{5}.str("velocity:player_info").u8(1))
		data := fields{1}.str("192.0.2.7").raw(unique(9)).str("Ada").
			u8(1).str("textures").str("skin").u8(1).str("signed")
		mac := hmac.New(sha256.New, []byte("s3cret"))
		mac.Write(data)
		same(s, s.expect("custom_query_answer").rest(), fields{5, 1}.raw(mac.Sum(nil)).raw(data))
	})
}

func TestStatusReadsTheListEntryAndRefusesBadReplies(t *testing.T) {
	ask := func(t *testing.T, response string, skew int64) (ServerStatus, error) {
		client, server := Pipe(Link{Delay: 20 * time.Millisecond})
		go func() {
			in := deframer{source: bufio.NewReader(server)}
			for i := range 3 {
				packet, err := in.next(uncompressed)
				switch {
				case err != nil:
					return
				case i == 1:
					_, _ = server.Write(fields{}.blob(fields{0}.str(response)))
				case i == 2:
					_, _ = server.Write(fields{}.blob(fields{1}.i64((&reader{data: packet[1:]}).i64() + skew)))
				}
			}
		}()
		defer wait(time.Second)
		return Status(client, v776)
	}
	synctest.Test(t, func(t *testing.T) {
		response := `{"version":{"name":"26.2","protocol":776},` +
			`"players":{"online":2,"max":9},"description":{"text":"Hi"}}`
		status, err := ask(t, response, 0)
		same(t, err, nil)
		same(t, status, ServerStatus{
			Version: "26.2", Protocol: 776, Online: 2, Max: 9, Description: "Hi", RoundTrip: 40 * time.Millisecond,
		})
		for response, fault := range map[string]string{
			`{`: "not valid JSON", `{"favicon":"data:image/png;base64,AAAA"}`: "64 by 64", `{}`: "the pong",
		} {
			_, err := ask(t, response, 1)
			(&script{T: t}).faults(err, fault)
		}
	})
}
