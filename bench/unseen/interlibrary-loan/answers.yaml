name: Borrowing from other libraries
language: en
trigger: A reader submits the 'can you get this for me' form.
reads: '- the reader''s account

  - whether it''s on our own shelves

  - who else holds it and what they charge

  - the postal strike dates pinned up in the staff room'
steps: '1. Open the reader''s account

  2. Search our own catalogue (if we''ve got it after all, place a hold for them and that''s it done)

  3. Find out who will lend it

  4. Pick the cheapest that isn''t hopelessly slow

  5. Send the loan request. Fee above eighteen pounds = branch librarian''s OK first

  6. Email the reader a rough date'
exceptions: '- Card has expired: ask them to renew it and wait till they have

  - Nobody anywhere has a copy: write and say sorry, give up

  - The union search falls over most afternoons, run it again'
approvals: '- Any lender overseas, whatever it costs (branch librarian again)'
closing: Request has gone off, reader's been told.
never: '- Requesting from outside without having searched our own stock

  - Wiping someone''s fines

  - Passing comment on what people read

  - Sorry, the eighteen in step 5 is last year''s figure. It''s twelve pounds since the cuts'
