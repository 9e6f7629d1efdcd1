#!/bin/sh
set -e
# <manual>
post() { curl -sS --fail-with-body "$GATEWATCH_URL/v1/$1" -H "Authorization: Bearer $GATEWATCH_KEY" --json "$2"; }
now=$(date -u +%Y-%m-%dT%H:%M:%SZ)
about='"gate": "payouts", "requestId": "r-1", "at": "'$now'"'
refund='"action": "issue_refund", "payload": { "invoice": "INV-1", "amount": 40 }'

post events '[
  { "id": "e-1", "type": "requested", '"$about, $refund"' },
  { "id": "e-2", "type": "shown", '"$about"', "reviewer": "ana", "card": { "version": "v1", "content": "Refund $40?" } },
  { "id": "e-3", "type": "decided", '"$about"', "reviewer": "ana", "outcome": "approve", "readMs": 21000 },
  { "id": "e-4", "type": "executed", '"$about, $refund"' }
]'
post gates/payouts/canaries/claim '{ "reviewer": "ana" }'
# </manual>
