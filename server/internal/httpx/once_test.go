package httpx

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strconv"
	"testing"
	"testing/synctest"
	"time"
)

func TestARetryAfterAFailureHasAWholeWindowOfItsOwn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var once Once
		request, calls := httptest.NewRequest(http.MethodPost, "/quizzes", nil), 0
		request.PostForm = url.Values{"once": {"x"}}
		for _, step := range []struct {
			after time.Duration
			want  string
		}{{0, ""}, {repeatWindow - time.Second, "2"}, {2 * time.Second, "2"}, {repeatWindow, "3"}} {
			time.Sleep(step.after)
			got, _ := once.Do(request, "guest", func(context.Context) (string, error) {
				if calls++; calls == 1 {
					return "", errors.New("the disk is full")
				}
				return strconv.Itoa(calls), nil
			})
			if got != step.want {
				t.Errorf("%v later, the form gave %q, want %q", step.after, got, step.want)
			}
		}
	})
}
