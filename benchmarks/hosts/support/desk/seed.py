from datetime import date, datetime, timedelta
from itertools import product
from random import Random

from common.seeding import may, office_time, people, staff
from django.contrib.auth.models import User

from .models import Comment, Contact, Invoice, Organisation, Plan, Queue, Tag, Ticket

AGENTS = "Maya Rosen, Theo Whitlock, Priya Raman, Lars Nygaard, Ximena Duarte, Kofi Boateng, Bea Sandoval"
PLANS = {"Starter": 9, "Growth": 24, "Premium": 45, "Enterprise": 79}
QUEUES = {"Technical": 8, "Billing": 24, "Integrations": 16, "Onboarding": 48, "Security": 2}
TAGS = "bug, sso, refund, outage, mobile, feature-request, api, gdpr, duplicate, legacy"
ORGANISATIONS = (
    "Quillstone, Harbourlight Media, Nimbus Freight, Müller Optik, Redwood Dental, Redwood Capital, Papercrane, "
    "Atelier Lumière, Tundra Games, Oxbow Labs, Saltmarsh Foods, Vantora"
)
FIRM_WORDS = "Alder Birch Cobalt Dune Ember Flint Garnet Heron"
FIRM_ENDINGS = "Works Group Co Partners Ltd"
# The nth works for the nth organisation, and asked for tickets 1001 + n and 1013 + n.
CONTACTS = (
    "Dolores Finch, Marcus Oyelowo, Hannah Voss, Jürgen Brandt, Sam Tully, Sam Okoro, Yuki Pemberton, Chloé Renard, "
    "Anders Holm, Renata Voss, Gil Navarro, Tess Underhill"
)
# Tickets 1001 to 1010, in the five queues by turns.
FIRST_SUBJECTS = (
    "Dashboard blank after upgrade, Charged twice in January, Zapier trigger fires late, Kickoff agenda, "
    "Leaked admin token, Fonts garbled in PDF, Wrong address on receipt, Jira sync stalls, Sandbox walkthrough, "
    "Phishing lookalike domain"
)
SUBJECTS = {
    "Technical": ["Cannot reset password", "Export times out", "App crashes on launch", "Search is slow"],
    "Billing": ["Card declined", "Need a copy of a receipt", "Question about proration"],
    "Integrations": ["Webhook returns 500", "Slack alerts missing", "Salesforce field mapping"],
    "Onboarding": ["CSV import help", "Training for new starters"],
    "Security": ["Suspicious sign-in", "Audit log request"],
}
REPLIES = ["Asked for a screenshot.", "Sent the workaround.", "Reproduced on staging.", "Left a voicemail."]
COUNTRIES = ["Canada", "Germany", "France", "Brazil", "Australia", "Ireland", "United States"]
INDUSTRIES = ["Healthcare", "Retail", "Education", "Logistics", "Finance"]
TITLES = ["CTO", "Office Manager", "Developer", "Accountant", "Founder", ""]


def seed(random: Random, now: datetime) -> None:
    rights = {
        "theo": may("view add change", "ticket comment contact") + may("view", "organisation tag queue"),
        "bea": may("view add change delete", "invoice") + may("view change", "organisation") + may("view", "plan"),
    }
    users = []
    for first, last in people(random, AGENTS, 0):
        user = staff(first.lower(), rights.get(first.lower(), []), superuser=first == "Maya")
        user.first_name, user.last_name = first, last
        user.save()
        users.append(user)
    maya, theo, priya, lars, ximena, kofi, _ = users
    teams = [[theo, priya, lars], [ximena, maya], [theo, kofi], [ximena, kofi], [lars, priya]]
    queues = [Queue.objects.create(name=name, sla_hours=hours) for name, hours in QUEUES.items()]
    for queue, team in zip(queues, teams, strict=True):
        queue.members.set(team)

    firms = organisations(random, now.date(), [maya, ximena, kofi, None])
    contacts = [
        Contact.objects.create(
            organisation=firms[number] if number < 12 else random.choice(firms[:-5]),
            first_name=first,
            last_name=last,
            email=f"user{300 + number}@{random.choice(['corp', 'inbox'])}.example",
            phone=f"555-01{number:03}" if number < 12 or number % 4 else "",
            job_title=TITLES[number % 6],
            language=random.choice(["en", "en", *Contact.LANGUAGES]),
            unsubscribed=number > 11 and random.random() < 0.15,
        )
        for number, (first, last) in enumerate(people(random, CONTACTS, 130))
    ]
    tickets(random, now, contacts, list(zip(queues, teams, strict=True)))
    invoices(random, now.date(), firms)


def organisations(random: Random, today: date, managers: list[User | None]) -> list[Organisation]:
    plans = [
        Plan.objects.create(name=name, price_per_seat=price, phone_support=price > 40) for name, price in PLANS.items()
    ]
    others = product(FIRM_WORDS.split(), FIRM_ENDINGS.split())
    seats = random.sample(range(2, 400), 52)
    return [
        Organisation.objects.create(
            name=name,
            status="ACTIVE" if number < 12 else random.choice(["ACTIVE", *Organisation.Status.values]),
            plan=plans[number % 4] if number < 12 else random.choice(plans),
            seats=seats[number],
            country=COUNTRIES[number % 7],
            industry=random.choice(INDUSTRIES),
            account_manager=managers[number % 3] if number < 12 else random.choice(managers),
            signed_up_on=today - timedelta(days=5 + 19 * (51 - number)),
            renews_on=today + timedelta(days=2 + number * 7 % 52 * 6),
            is_vip=number % 6 == 1,
            tax_id=f"TX{77100 + number * 13}" if number % 9 != 8 else "",
        )
        for number, name in enumerate([*ORGANISATIONS.split(", "), *map(" ".join, others)])
    ]


def tickets(random: Random, now: datetime, contacts: list[Contact], teams: list[tuple[Queue, list[User]]]) -> None:
    tags = [Tag.objects.create(name=name) for name in TAGS.split(", ")]
    first = FIRST_SUBJECTS.split(", ")
    for number in range(640):
        named = number < 24
        queue, team = teams[number % 5] if named else random.choice([teams[0], *teams[:3], *teams])
        created = min(now, office_time(random, now, -random.choice([6, 30, 120, 400]), 0))
        created -= timedelta(seconds=number)
        done = not named and random.random() < (0.85 if (now - created).days > 30 else 0.35)
        solved = min(now, created + timedelta(hours=random.randint(1, 140))) if done else None
        ticket = Ticket.objects.create(
            pk=1001 + number,
            subject=first[number] if number < 10 else random.choice(SUBJECTS[queue.name]),
            requester=contacts[number % 12] if named else random.choice(contacts[:12] + contacts[:-15]),
            queue=queue,
            assignee=team[-1] if named else random.choice(team if done else [*team, None]),
            priority=2 if named else random.choice([1, 2, 2, 3, 3, 4]),
            status="OPEN" if named else random.choice(Ticket.Status.values[3:] if done else Ticket.Status.values[:3]),
            channel=random.choice(["EMAIL", *Ticket.Channel.values]),
            due_on=created.date() + timedelta(days=random.randint(1, 12)) if named or number % 8 else None,
            solved_at=solved,
            satisfaction=random.choice([None, 1, 2, 3, 4, 4, 5, 5]) if done else None,
            minutes_spent=random.randint(5, random.choice([40, 120, 900])),
            escalated=not named and random.random() < 0.12,
        )
        Ticket.objects.filter(pk=ticket.pk).update(created_at=created)
        ticket.tags.set(random.sample(tags[:-1], random.choice([0, 1, 1, 2, 3])))
        Comment.objects.bulk_create(
            Comment(ticket=ticket, author=random.choice(team), body=random.choice(REPLIES), internal=index == 2)
            for index in range(random.randint(1 if named else 0, 5))
        )


def invoices(random: Random, today: date, firms: list[Organisation]) -> None:
    """SUB-5001 to SUB-5012 are the named organisations' latest, sent and not yet paid."""
    billed = [firm for firm in firms if firm.status != "TRIAL"]
    for number, (period, firm) in enumerate(product(range(8), billed)):
        issued = today - timedelta(days=period * 55 + random.randint(0, 54))
        statuses = ["PAID"] * 7 + ["SENT", "SENT", "VOID"] if period else ["DRAFT", "SENT", "PAID"]
        status = "SENT" if number < 12 else random.choice(statuses)
        Invoice.objects.create(
            number=f"SUB-{5001 + number}",
            organisation=firm,
            status=status,
            amount=firm.seats * firm.plan.price_per_seat + random.randint(0, 300),
            discount=random.choice([0, 0, 0, 5, 10, 20]),
            issued_on=issued,
            due_on=issued + timedelta(days=30),
            paid_on=min(today, issued + timedelta(days=random.randint(1, 45))) if status == "PAID" else None,
            po_number=f"PO{8800 + number}" if number % 3 == 0 else "",
            reminders_sent=random.randint(0, 3) if status == "SENT" else 0,
        )
