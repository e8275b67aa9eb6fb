package server

import (
	"crypto/sha256"
	"errors"
	"net/http"
	"strconv"
	"time"

	"github.com/parlour/parlour/rules"
	"github.com/parlour/parlour/server/internal/limit"
	"github.com/parlour/parlour/web/i18n"
)

const (
	socketsPerGuest   = 100
	socketsPerAddress = 2000 // of those who are no guest
	socketsInAll      = 20_000
	// httpConnections leaves out those that have become sockets.
	httpConnections = 4096

	// Work is an upload, a replay or the coach's review. An upload is held in memory.
	workAtOnce   = 8
	uploadsInAll = 16
)

// The rates are far above what a person does, and above a bot that plays as fast as it is answered.
var (
	commandRate = limit.Rate{Burst: 5000, Count: 500, Per: time.Second}
	requestRate = limit.Rate{Burst: 3000, Count: 200, Per: time.Second}
	postRate    = limit.Rate{Burst: 1500, Count: 20, Per: time.Second}
	guestRate   = limit.Rate{Burst: 1000, Count: 60, Per: time.Minute}
	uploadRate  = limit.Rate{Burst: 200, Count: 30, Per: time.Minute}
	replayRate  = limit.Rate{Burst: 1000, Count: 20, Per: time.Second}

	wrongKeyRate = limit.Rate{Burst: 300, Count: 10, Per: time.Minute}
	// Wrong room codes count against the guest and against the address. While the address has none
	// left, each guest there has only spareCodeRate.
	guestCodeRate   = limit.Rate{Burst: 60, Count: 10, Per: time.Minute}
	addressCodeRate = limit.Rate{Burst: 600, Count: 60, Per: time.Minute}
	spareCodeRate   = limit.Rate{Burst: 3, Count: 1, Per: time.Hour}
)

// limits holds what each payer has used. The zero value limits nothing.
type limits struct {
	requests, posts, guests, wrongKeys   quota
	guestCodes, addressCodes, spareCodes quota
	sockets                              *limit.Places[payer]
	uploads, replays                     workshop
	// stalePasses has a token for each wrong host cookie that has not been counted lately.
	stalePasses *limit.Buckets[[sha256.Size]byte]
}

func newLimits() limits {
	return limits{
		requests: newQuota("too-many-requests", requestRate), posts: newQuota("too-many-posts", postRate),
		guests: newQuota("too-many-guests", guestRate), wrongKeys: newQuota("too-many-keys", wrongKeyRate),
		guestCodes:   newQuota("too-many-room-codes", guestCodeRate),
		addressCodes: newQuota("too-many-room-codes", addressCodeRate),
		spareCodes:   newQuota("too-many-room-codes", spareCodeRate),
		sockets:      limit.NewPlaces[payer](socketsInAll, commandRate),
		uploads:      newWorkshop("too-many-uploads", uploadRate, uploadsInAll),
		replays:      newWorkshop("too-many-replays", replayRate, httpConnections),
		stalePasses:  limit.NewBuckets[[sha256.Size]byte](limit.Rate{Burst: 1, Count: 1, Per: time.Hour}),
	}
}

// excess is a refusal for going beyond a limit. Its words are in limits.toml.
type excess struct {
	*rules.Refusal
	wait time.Duration
}

func (e excess) Unwrap() error { return e.Refusal }

func tooFast(code string, r limit.Rate, wait time.Duration) error {
	return excess{&rules.Refusal{Code: code, Args: []any{"burst", r.Burst, "count", r.Count, "seconds", int(r.Per.Seconds())}}, wait}
}

// tooMany cannot know when a place will be free, so its wait is a suggestion.
func tooMany(code string, most int) error {
	return excess{&rules.Refusal{Code: code, Args: []any{"limit", most}}, 5 * time.Second}
}

func (e excess) words(lang *i18n.Lang) string { return lang.T("limits."+e.Code, e.Args...) }

func setRetryAfter(w http.ResponseWriter, wait time.Duration) {
	w.Header().Set("Retry-After", strconv.Itoa(int((wait+time.Second-1)/time.Second)))
}

// quota is a rate for each payer, with the code that refuses what goes beyond it.
type quota struct {
	code string
	rate limit.Rate
	*limit.Buckets[payer]
}

func newQuota(code string, r limit.Rate) quota { return quota{code, r, limit.NewBuckets[payer](r)} }

func (q quota) take(p payer) error { return q.refusal(q.Take(p)) }

// check is for tries that cost a token only if they turn out wrong.
func (q quota) check(p payer) error { return q.refusal(q.Wait(p)) }

func (q quota) refusal(wait time.Duration) error {
	if wait == 0 {
		return nil
	}
	return tooFast(q.code, q.rate, wait)
}

// workshop bounds one kind of costly request: how often each payer asks, and how many run at once.
type workshop struct {
	code   string
	rate   limit.Rate
	inAll  int
	places *limit.Places[payer]
}

func newWorkshop(code string, r limit.Rate, inAll int) workshop {
	return workshop{code, r, inAll, limit.NewPlaces[payer](inAll, r)}
}

func (shop workshop) do(r *http.Request, work func() error) error {
	place, err := shop.places.Enter(senderOf(r).payer(), workAtOnce)
	switch {
	case errors.Is(err, limit.ErrKeyFull):
		return tooMany("too-much-at-once", workAtOnce)
	case err != nil:
		return tooMany("server-busy", shop.inAll)
	}
	defer place.Leave()
	if !place.Spend(1) {
		return tooFast(shop.code, shop.rate, shop.rate.Per/time.Duration(shop.rate.Count))
	}
	return work()
}

func (shop workshop) handler(route handler) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		return shop.do(r, func() error { return route(w, r) })
	}
}

func (shop workshop) page(route pageHandler) pageHandler {
	return func(w http.ResponseWriter, r *http.Request, v visit) error {
		return shop.do(r, func() error { return route(w, r, v) })
	}
}
