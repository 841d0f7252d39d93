// Command server lists a customer's orders, and prices a basket.
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"net/http"
	"os"
	"strconv"
)

type item struct {
	SKU      string `json:"sku"`
	Quantity int    `json:"quantity"`
	Cents    int    `json:"cents"`
}

type order struct {
	ID       int    `json:"id"`
	Customer int    `json:"customer"`
	Items    []item `json:"items"`
}

type quote struct {
	Lines int `json:"lines"`
	Cents int `json:"cents"`
}

func main() {
	orders := map[int][]order{}
	for id := range 1000 {
		placed := order{ID: id, Customer: id % 100}
		for line := range 1 + id%3 {
			placed.Items = append(placed.Items, item{fmt.Sprint("S-", id+line), 1 + line, 100 + id})
		}
		orders[placed.Customer] = append(orders[placed.Customer], placed)
	}

	http.HandleFunc("GET /orders", func(w http.ResponseWriter, r *http.Request) {
		customer, err := strconv.Atoi(r.URL.Query().Get("customer"))
		if err != nil || orders[customer] == nil {
			http.NotFound(w, r)
			return
		}
		respond(w, orders[customer])
	})
	http.HandleFunc("POST /quote", func(w http.ResponseWriter, r *http.Request) {
		var basket struct{ Items []item }
		if err := json.NewDecoder(r.Body).Decode(&basket); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		total := quote{Lines: len(basket.Items)}
		for _, line := range basket.Items {
			total.Cents += line.Quantity * line.Cents
		}
		respond(w, total)
	})
	log.Fatal(http.ListenAndServe("127.0.0.1:"+os.Getenv("PORT"), nil))
}

func respond(w http.ResponseWriter, value any) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(value) // It fails only if the client has gone.
}
