name: Thanking donors
language: en
trigger: Whenever a donation lands, really. We used to save them up for Friday afternoons with a packet of biscuits but people like to hear quickly, so now it's as each one comes in.
reads: Well the gift itself, how much and what for, and the donor's record. And whether the founder knows them personally, which lives entirely in her head, I'm afraid.
steps: I open up the gift, and I look the giver up, and if they're not there, first-timers you know, I just make them a new record and carry on. Then I put it against the right fund, roof or youth club or general. Then I issue the tax receipt, only if it's for more than two and a half thousand dollars the treasurer wants to approve the receipt first, she's very particular. And then the thank-you note goes, which is the nice bit.
exceptions: Sometimes you honestly can't tell which fund they meant, someone wrote 'for the thing' once, so I write and ask and sit tight till they answer. And if it turns out anywhere along the way that it's money from a will, that's for the director, I hand it over and keep out of it.
approvals: Posting a paper receipt, believe it or not. The office manager has to agree, stamps being what they are.
closing: They've been thanked and receipted and I can put the kettle on.
never: Never two receipts for the same gift, the auditor nearly fainted. Don't go hinting for more money in the note, it's tacky. Oh, and I left out a step, didn't I, right at the end after the note I mark the gift as acknowledged, otherwise it pops up again.
