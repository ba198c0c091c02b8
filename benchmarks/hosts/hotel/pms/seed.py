from datetime import date, datetime, timedelta
from decimal import Decimal
from random import Random

from common.seeding import may, people, staff

from .models import Booking, Guest, HousekeepingTask, Payment, Room, RoomType, Staff

TYPES = [("Single", 85, 1), ("Double", 130, 2), ("Twin", 125, 2), ("Family", 190, 5), ("Suite", 340, 4)]
# Name, department, and the manager's place in this list.
STAFF = [
    ("Victor Almeida", "MANAGEMENT", None),
    ("Nadia Crowe", "RECEPTION", 0),
    ("Bernadette Shaw", "HOUSEKEEPING", 0),
    ("Luc Moreau", "KITCHEN", 0),
    ("Felix Tan", "RECEPTION", 1),
    ("Joy Adeyemi", "RECEPTION", 1),
    ("Rosa Quintero", "HOUSEKEEPING", 2),
    ("Ilona Varga", "HOUSEKEEPING", 2),
    ("Precious Dube", "HOUSEKEEPING", 2),
    ("Tom Birch", "KITCHEN", 3),
    ("Tom Sallow", "MAINTENANCE", 0),
    ("Agnès Perrin", "KITCHEN", 3),
]
# The nth (from 0) holds booking BK(2000 + n), which is confirmed, and some others.
GUESTS = (
    "Oscar Wetherby, Lena Hartmann, Björn Åkesson, Camille Roux, Peter Lang, Peter Mulvey, Ada Kowalczyk, "
    "Inés Zúñiga, Hugh Daventry, Sylvia Daventry, Kenji Morita, Maud Ellery"
)
COUNTRIES = ["Ireland", "Germany", "Sweden", "France", "Italy", "Japan", "Poland", "Spain"]
NOTES = ["late arrival", "needs a cot", "honeymoon", "nut allergy", "bringing a dog"]


def seed(random: Random, now: datetime) -> None:
    today = now.date()
    desk = may("view add change", "booking guest payment") + may("view", "room roomtype")
    users = {
        0: staff("victor", superuser=True),
        4: staff("felix", desk),
        6: staff("rosa", may("view change", "room housekeepingtask")),
    }
    team: list[Staff] = []
    for number, (name, dept, manager) in enumerate(STAFF):
        team.append(
            Staff.objects.create(
                name=name,
                dept=dept,
                manager=None if manager is None else team[manager],
                hired=date(2014 + number, 1 + number * 5 % 7, 9),
                hourly_wage=Decimal(24 if number < 4 else 19) - Decimal(number) / 2,
                part_time=number in (5, 8, 9),
                user=users.get(number),
            )
        )
    types = [RoomType.objects.create(name=name, rate=rate, max_guests=most) for name, rate, most in TYPES]
    rooms = [
        Room.objects.create(
            number=f"{1 + number // 12}{1 + number % 12:02}",
            type=types[number % 5],
            floor=1 + number // 12,
            state="o" if number % 13 == 9 else "d" if number % 3 == 0 else "c",
            sqm=14 + 10 * (number % 5) + number // 5,
            sea_view=number % 2 == 1,
            has_balcony=number > 11 and random.random() < 0.5,
        )
        for number in range(48)
    ]
    guests = [
        Guest.objects.create(
            name=" ".join(name),
            email=f"g{400 + number}@post.example" if number < 12 or number % 7 else "",
            tel=f"07700900{400 + number}" if number < 12 or number % 5 else "",
            country=COUNTRIES[number % 8] if number < 12 else random.choice(COUNTRIES),
            dob=today - timedelta(days=random.randint(7000, 30000)),
            loyalty_pts=random.randint(10, 9000) if number < 12 or number % 3 else 0,
            vip=number % 14 == 1,
            blacklisted=number % 40 == 39,
        )
        for number, name in enumerate(people(random, GUESTS, 180))
    ]
    for number in range(700):
        guest = guests[number] if number < 12 else random.choice(guests[:12] + guests[:-10])
        booking = book(random, today, number, guest, random.choice(rooms[:-2]))
        for _ in range(1 if number < 12 else random.choice([0, 1, 1, 2])):
            Payment.objects.create(
                booking=booking,
                amt=booking.total / 2,
                method=random.choice(["card", "card", *Payment.METHODS]),
                date=min(today, booking.checkin) - timedelta(days=random.randint(0, 20)),
                refunded=booking.status == 3 and random.random() < 0.7,
                taken_by=random.choice([team[1], team[4], team[5]]),
            )
    # Of tasks 1 to 12, which are not done, the odd ones are Rosa's and the even ones Ilona's.
    for number in range(420):
        day = today + timedelta(days=random.randint(-random.choice([2, 25]), 3) if number > 11 else 0)
        HousekeepingTask.objects.create(
            room=random.choice(rooms) if number > 11 else rooms[number],
            kind=random.choice(HousekeepingTask.Kind.values),
            day=day,
            assigned_to=random.choice([*team[6:9], *team[6:9], None]) if number > 11 else team[6 + number % 2],
            mins=5 * random.randint(1, 18),
            done=number > 11 and day <= today and random.random() < 0.75,
        )


def book(random: Random, today: date, number: int, guest: Guest, room: Room) -> Booking:
    spread = random.choice([8, 45, 330])
    checkin = today + timedelta(days=number if number < 12 else random.randint(-spread, min(spread, 130)))
    nights = random.choice([1, 1, 2, 2, 3, 4, 5, 7, 10, 14])
    checkout = checkin + timedelta(days=nights)
    status = 0 if checkin >= today else 1 if checkout >= today else 2
    if number >= 12 and random.random() < 0.15:
        status = random.choice([3, 4]) if status else 3
    return Booking.objects.create(
        ref=f"BK{2000 + number}",
        guest=guest,
        room=room,
        checkin=checkin,
        checkout=checkout,
        nights=nights,
        adults=random.randint(1, min(3, room.type.max_guests)),
        kids=random.randint(0, 2) if room.type.max_guests > 2 else 0,
        status=status,
        source=random.choice(["web", "web", "ota", *Booking.SOURCES]),
        breakfast=number >= 12 and random.random() < 0.55,
        total=Decimal(room.type.rate * nights + random.randint(0, 90)),
        notes=random.choice(NOTES) if number % 5 == 0 else "",
    )
